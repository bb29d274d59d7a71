//! Compressed input, and output that is whole or absent.

use std::{
    fs,
    io::{self, Cursor, Read, Write},
    path::Path,
};

use tabiya::toolkit::{DiagnosticKind, Input, Output};
use zip::{ZipWriter, write::SimpleFileOptions};

const GAME: &str = "[Event \"a\"]\n\n1. e4 e5 *\n\n";

fn packed(extension: &str, text: impl AsRef<[u8]>) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(format!("games.pgn.{extension}"));
    let mut output = Output::create(&path, &[]).unwrap();
    output.write_all(text.as_ref()).unwrap();
    output.finish().unwrap();
    fs::read(path).unwrap()
}

/// Reads the bytes as a stream and as a file with a misleading name, which must agree.
fn unpacked(bytes: &[u8]) -> io::Result<String> {
    let file = tempfile::NamedTempFile::with_suffix(".pgn").unwrap();
    fs::write(&file, bytes).unwrap();
    let [from_file, from_stream] = [Input::open(&file), Input::new(Cursor::new(bytes.to_vec()))]
        .map(|it| io::read_to_string(it?));
    assert_eq!(from_file.as_ref().ok(), from_stream.as_ref().ok());
    from_file
}

fn zipped(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new_stream(Vec::new());
    for (name, bytes) in members {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[test]
fn each_format_is_written_by_name_and_read_by_content() {
    for (extension, magic) in
        [("zst", &b"\x28\xb5"[..]), ("GZ", b"\x1f\x8b"), ("bz2", b"BZ"), ("zip", b"PK")]
    {
        let bytes = packed(extension, GAME);
        assert!(bytes.starts_with(magic));
        assert_eq!(unpacked(&bytes).unwrap(), GAME);
        assert_eq!(unpacked(&packed("gz", bytes)).unwrap(), GAME);
    }
}

#[test]
fn joined_archives_are_read_to_the_end() {
    for extension in ["zst", "gz", "bz2"] {
        assert_eq!(unpacked(&packed(extension, GAME).repeat(3)).unwrap(), GAME.repeat(3));
    }
}

#[test]
fn joined_zip_archives_are_all_read_whatever_their_sizes() {
    let long: String = (0..9000).map(|it| format!("{it} ")).collect();
    let mut zip64 = ZipWriter::new(Cursor::new(Vec::new()));
    zip64.set_zip64_comment(Some(""));
    zip64.set_comment("a comment");
    zip64.start_file("c.pgn", SimpleFileOptions::default()).unwrap();
    zip64.write_all(b"1. c4").unwrap();
    let archives = [
        ("1. e4", zipped(&[("a.pgn", b"1. e4")])),
        (&*long, packed("zip", &long)),
        ("1. c4", zip64.finish().unwrap().into_inner()),
    ];
    for (first_text, first) in &archives {
        for (second_text, second) in &archives {
            let text = unpacked(&[&first[..], second, b"\0\0\n", first].concat()).unwrap();
            assert!(text == [*first_text, second_text, first_text].join("\n\n"));
        }
    }
}

#[test]
fn nothing_that_is_joined_to_a_zip_archive_is_passed_over() {
    let zip = zipped(&[("a.pgn", b"1. e4")]);
    for appended in [b"1. d4".to_vec(), packed("gz", "1. d4")] {
        assert_eq!(unpacked(&[&zip[..], &appended].concat()).unwrap(), "1. e4\n\n1. d4");
    }
    for length in [10, zip.len() / 2, zip.len() - 3] {
        for joined in [[&zip[..], &zip[..length]], [&zip[..length], &zip[..]]] {
            let error = unpacked(&joined.concat()).unwrap_err();
            let kind = error.get_ref().and_then(|inner| inner.downcast_ref());
            assert_eq!(kind, Some(&DiagnosticKind::ArchiveCutOff { format: "zip" }), "{length}");
        }
    }
}

#[test]
fn an_archive_after_text_is_reported() {
    for (extension, name) in [("zst", "zstd"), ("gz", "gzip"), ("bz2", "bzip2"), ("zip", "zip")] {
        for text in [GAME.to_owned(), GAME.trim_end().to_owned(), GAME.repeat(5000)] {
            let joined = [text.as_bytes(), &packed(extension, GAME)].concat();
            let mut read = Vec::new();
            let error = Input::new(&joined[..]).unwrap().read_to_end(&mut read).unwrap_err();
            assert!(
                error.to_string().starts_with(&format!("a {name} archive is joined")),
                "{error}"
            );
            assert_eq!(read, text.as_bytes());
        }
    }
}

#[test]
fn a_zip_archive_among_pgn_members_is_reported() {
    let outer = zipped(&[("a.pgn", GAME.as_bytes()), ("more.zip", &packed("zip", GAME))]);
    assert!(unpacked(&outer).unwrap_err().to_string().contains("unpack it first"));
}

#[test]
fn a_zip_member_is_not_hidden_by_another_of_its_name() {
    let mut bytes = zipped(&[("a.pgn", b"1. e4"), ("b.pgn", b"1. d4")]);
    while let Some(at) = bytes.windows(5).position(|it| it == b"b.pgn") {
        bytes[at] = b'a';
    }
    assert!(unpacked(&bytes).unwrap_err().to_string().contains("have one name"));
}

#[test]
fn zstd_may_have_skippable_frames_and_a_long_window() {
    let mut encoder = zstd::Encoder::new(b"\x50\x2a\x4d\x18\x02\0\0\0ab".to_vec(), 1).unwrap();
    encoder.window_log(28).unwrap();
    encoder.write_all(GAME.as_bytes()).unwrap();
    encoder.flush().unwrap();
    assert_eq!(unpacked(&encoder.finish().unwrap().repeat(2)).unwrap(), GAME.repeat(2));
}

#[test]
fn a_zip_file_gives_its_pgn_members() {
    let nested = packed("gz", "1. d4");
    let members = [
        ("read me.txt", &b"hi"[..]),
        ("a/1.PGN", b"1. e4"),
        ("__MACOSX/._1.pgn", b"\0"),
        ("2.pgn.gz", &nested),
    ];
    assert_eq!(unpacked(&zipped(&members)).unwrap(), "1. e4\n\n1. d4");
    assert_eq!(unpacked(&zipped(&[("games.txt", b"1. e4")])).unwrap(), "1. e4");
    let document = unpacked(&zipped(&[("word/document.xml", b"")])).unwrap_err();
    assert!(document.to_string().contains("Office document"));
}

#[test]
fn a_cut_or_damaged_archive_is_an_error_that_says_so() {
    for (extension, name) in [("zst", "zstd"), ("gz", "gzip"), ("bz2", "bzip2"), ("zip", "zip")] {
        let mut bytes =
            packed(extension, (0..200).map(|it| format!("{GAME}{it}")).collect::<String>());
        let middle = bytes.len() / 2;
        for length in [5, middle, bytes.len() - 3] {
            let error = unpacked(&bytes[..length]).unwrap_err();
            assert_eq!(error.kind(), io::ErrorKind::InvalidData);
            assert!(
                error.to_string().starts_with(&format!("the {name} archive is cut off")),
                "{error}"
            );
        }
        bytes[middle] ^= 0x55;
        let error =
            Input::new(Cursor::new(bytes)).and_then(|mut it| it.read_to_end(&mut Vec::new()));
        assert_eq!(error.unwrap_err().kind(), io::ErrorKind::InvalidData);
    }
}

fn names(folder: &Path) -> Vec<String> {
    fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn a_long_output_arrives_whole() {
    let folder = tempfile::tempdir().unwrap();
    let (path, block) = (folder.path().join("long.pgn"), |number: u8| vec![number; 1_000_003]);
    let mut output = Output::create(&path, &[]).unwrap();
    (0..30).for_each(|number| output.write_all(&block(number)).unwrap());
    output.finish().unwrap();
    assert!(std::fs::read(path).unwrap().chunks(1_000_003).eq((0..30).map(block)));
}

#[test]
fn an_unfinished_output_leaves_no_trace() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.pgn");
    fs::write(&path, GAME).unwrap();
    let mut output = Output::create(&path, &[]).unwrap();
    output.write_all(&[b'x'; 200_000]).unwrap();
    drop(output);
    assert_eq!(fs::read_to_string(&path).unwrap(), GAME);
    assert_eq!(names(folder.path()), ["kept.pgn"]);
}

#[test]
fn an_input_is_never_the_output_under_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let inputs = [folder.path().join("in.pgn")];
    fs::write(&inputs[0], GAME).unwrap();
    fs::hard_link(&inputs[0], folder.path().join("link.pgn")).unwrap();
    for name in ["in.pgn", "./in.pgn", "link.pgn"] {
        let error = Output::create(folder.path().join(name), &inputs).unwrap_err();
        assert!(error.to_string().contains("also an input"));
    }
}
