//! The operations of an EPD line, to and from Python's values.

use pyo3::{
    IntoPyObjectExt,
    exceptions::{PyAssertionError, PyValueError},
    prelude::*,
    types::{PyDict, PyFloat, PyInt, PyMapping, PyString},
};
use tabiya::variant::{Rules, VariantPosition};

use super::{Move, PyMove, play, san, text::Quoted};

const ESCAPES: [(char, char); 5] =
    [('\\', '\\'), ('"', '"'), ('\t', 't'), ('\r', 'r'), ('\n', 'n')];

fn is_blank(symbol: char) -> bool {
    matches!(symbol, ' ' | '\t' | '\r' | '\n')
}

fn takes_moves(opcode: &str) -> bool {
    matches!(opcode, "pv" | "am" | "bm")
}

fn require_opcode(opcode: &str) -> PyResult<()> {
    let fault = match (opcode, opcode.chars().find(|&it| is_blank(it))) {
        ("", _) => "empty string is not a valid epd opcode".into(),
        ("-", _) => "dash (-) is not a valid epd opcode".into(),
        _ if !opcode.starts_with(char::is_alphabetic) => {
            format!("expected epd opcode to start with a letter, got: {}", Quoted(opcode))
        }
        (_, Some(blank)) => {
            let blank = blank.to_string();
            format!("invalid character {} in epd opcode: {}", Quoted(&blank), Quoted(opcode))
        }
        _ => return Ok(()),
    };
    Err(PyValueError::new_err(fault))
}

/// Appends each operation after a space.
pub fn write(
    position: &VariantPosition,
    operations: &Bound<'_, PyMapping>,
    text: &mut String,
) -> PyResult<()> {
    for item in operations.items()? {
        let (opcode, operand): (String, Bound<'_, PyAny>) = item.extract()?;
        require_opcode(&opcode)?;
        let words = written_operand(*position, &opcode, &operand)?;
        text.extend([&opcode].into_iter().chain(&words).flat_map(|word| [" ", word]));
        text.push(';');
    }
    Ok(())
}

fn written_operand(
    mut position: VariantPosition,
    opcode: &str,
    operand: &Bound<'_, PyAny>,
) -> PyResult<Vec<String>> {
    if operand.is_none() {
        return Ok(Vec::new());
    }
    if operand.is_instance_of::<PyMove>() {
        return Ok(vec![san::write(&position, operand.extract()?)?]);
    }
    if takes_moves(opcode)
        && !operand.is_instance_of::<PyString>()
        && let Ok(moves) = operand.try_iter()
    {
        let mut words = Vec::new();
        for mv in moves {
            let mv: Move = mv?.extract()?;
            words.push(san::write(&position, mv)?);
            if opcode == "pv" {
                play::play(&mut position, mv)?;
            }
        }
        if opcode != "pv" {
            words.sort();
        }
        return Ok(words);
    }
    let plain = operand.str()?.to_string();
    match operand.cast::<PyFloat>().map(|number| number.value().is_finite()) {
        Ok(false) => Err(PyAssertionError::new_err(format!(
            "expected numeric epd operand to be finite, got: {plain}"
        ))),
        Err(_) if !operand.is_instance_of::<PyInt>() => {
            let escape = |text: String, (raw, name)| text.replace(raw, &format!("\\{name}"));
            Ok(vec![format!("\"{}\"", ESCAPES.into_iter().fold(plain, escape))])
        }
        _ => Ok(vec![plain]),
    }
}

/// The fields of the position, and the operations if there are any.
fn split(text: &str, rules: Rules) -> Option<(String, &str)> {
    let mut rest = text.trim().trim_end_matches(';');
    let mut fields = Vec::new();
    for _ in 0..if rules == Rules::ThreeCheck { 5 } else { 4 } {
        let (field, after) = rest.split_once(char::is_whitespace)?;
        fields.push(field);
        rest = after.trim_start();
    }
    (!rest.is_empty()).then(|| (fields.join(" "), rest))
}

/// The FEN of a line, and its operations. `read_fen` is only called for an operand of moves.
pub fn read<'py>(
    py: Python<'py>,
    line: &str,
    rules: Rules,
    read_fen: impl Fn(&str) -> PyResult<VariantPosition>,
) -> PyResult<(String, Bound<'py, PyDict>)> {
    let Some((fields, operations)) = split(line, rules) else {
        return Ok((line.into(), PyDict::new(py)));
    };
    let operations = read_operations(py, operations, || read_fen(&format!("{fields} 0 1")))?;
    let counter = |opcode: &str, default: u8| operations.call_method1("get", (opcode, default));
    Ok((format!("{fields} {} {}", counter("hmvc", 0)?, counter("fmvn", 1)?), operations))
}

fn read_operations<'py>(
    py: Python<'py>,
    mut text: &str,
    position: impl Fn() -> PyResult<VariantPosition>,
) -> PyResult<Bound<'py, PyDict>> {
    let operations = PyDict::new(py);
    let ends_word = |symbol| is_blank(symbol) || symbol == ';';
    loop {
        text = text.trim_start_matches(ends_word);
        let (opcode, rest) = text.split_at(text.find(ends_word).unwrap_or(text.len()));
        text = rest.trim_start_matches(is_blank);
        match opcode {
            "" => return Ok(operations),
            "-" => continue,
            _ if rest.starts_with(is_blank) => require_opcode(opcode)?,
            _ => {}
        }
        if let Some(quoted) = text.strip_prefix('"') {
            let (string, rest) = read_string(quoted);
            operations.set_item(opcode, string)?;
            text = rest;
        } else {
            let (operand, rest) = text.split_once(';').unwrap_or((text, ""));
            operations.set_item(opcode, read_operand(py, opcode, operand, &position)?)?;
            text = rest;
        }
    }
}

/// The string up to its closing quote, and what follows that.
fn read_string(text: &str) -> (String, &str) {
    let (mut string, mut symbols) = (String::new(), text.chars());
    let unescaped = |name| ESCAPES.iter().find(|it| it.1 == name).map_or(name, |it| it.0);
    while let Some(symbol) = symbols.next().filter(|&it| it != '"') {
        string.extend(if symbol == '\\' { symbols.next().map(unescaped) } else { Some(symbol) });
    }
    (string, symbols.as_str())
}

fn read_operand<'py>(
    py: Python<'py>,
    opcode: &str,
    operand: &str,
    position: impl Fn() -> PyResult<VariantPosition>,
) -> PyResult<Bound<'py, PyAny>> {
    if operand.starts_with(|it| matches!(it, '+' | '-' | '.' | '0'..='9')) {
        if !operand.contains(['.', 'e', 'E']) {
            return py.get_type::<PyInt>().call1((operand,));
        }
        let number = py.get_type::<PyFloat>().call1((operand,))?;
        let (opcode, operand) = (Quoted(opcode), Quoted(operand));
        let refusal = || format!("invalid numeric operand for epd operation {opcode}: {operand}");
        let is_finite = number.extract::<f64>()?.is_finite();
        return is_finite.then_some(number).ok_or_else(|| PyValueError::new_err(refusal()));
    }
    if !takes_moves(opcode) {
        let mv = (!operand.is_empty()).then(|| san::read(&position()?, operand));
        return mv.transpose()?.into_bound_py_any(py);
    }
    let (mut position, mut moves) = (position()?, Vec::new());
    for word in operand.split_whitespace() {
        let mv = san::read(&position, word)?;
        if opcode == "pv" {
            play::play(&mut position, mv)?;
        }
        moves.push(mv);
    }
    moves.into_bound_py_any(py)
}
