//! Parquet's hybrid of runs and packed bits, in which levels and a dictionary's keys are stored.

/// The bits that each number up to `highest` needs. Not all readers take a width of zero.
pub(super) fn width_for(highest: usize) -> usize {
    highest.max(1).ilog2() as usize + 1
}

pub(super) fn encode(mut numbers: &[u16], width: usize, out: &mut Vec<u8>) {
    while let [first, ..] = *numbers {
        let (groups, _) = numbers.as_chunks::<8>();
        let mixed = groups.iter().take_while(|&&group| group != [group[0]; 8]).count();
        if mixed > 0 {
            header(mixed << 1 | 1, out);
            pack(&groups[..mixed], width, out);
            numbers = &numbers[8 * mixed..];
        } else {
            let length = run_length(numbers);
            header(length << 1, out);
            out.extend(first.to_le_bytes().into_iter().take(width.div_ceil(8)));
            numbers = &numbers[length..];
        }
    }
}

/// How many items at the start are the same. There must be one.
#[inline]
pub(super) fn run_length<T: Copy + PartialEq>(items: &[T]) -> usize {
    let (groups, first) = (items.as_chunks::<8>().0, items[0]);
    let length = 8 * groups.iter().take_while(|&&group| group == [first; 8]).count();
    length + items[length..].iter().take_while(|&&item| item == first).count()
}

/// Each group takes `width` bytes.
fn pack(groups: &[[u16; 8]], width: usize, out: &mut Vec<u8>) {
    let join = |four: &[u16]| four.iter().rfold(0, |bits, &it| bits << width | u64::from(it));
    let start = out.len();
    out.resize(start + groups.len() * width + 16, 0);
    for (place, group) in groups.iter().enumerate() {
        let bits = u128::from(join(&group[..4])) | u128::from(join(&group[4..])) << (4 * width);
        out[start + place * width..][..16].copy_from_slice(&bits.to_le_bytes());
    }
    out.truncate(out.len() - 16);
}

fn header(mut number: usize, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}
