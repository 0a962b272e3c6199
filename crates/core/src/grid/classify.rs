//! Sorting 32 bytes of a row at once into bit masks.

use super::Kind;

/// Bytes classified at a time.
pub(super) const LANES: usize = 32;

/// For each byte, one bit in each mask.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Masks {
    pub(super) planes: [u32; 2],
    pub(super) spaces: u32,
    /// Bytes that need a closer look: the start, the goal, and anything that is no cell.
    pub(super) unusual: u32,
}

/// Three sets of ASCII bytes: plane 0, plane 1, and plain terrain.
#[derive(Debug)]
pub(super) struct Tables {
    /// In each set, entry `b % 16` has bit `b / 16` set when byte `b` belongs, so a byte shuffle can
    /// test it in one step.
    #[cfg(target_arch = "x86_64")]
    by_nibble: [[u8; 16]; 3],
    /// For each byte, a byte for each set that is 1 when it belongs, and one more for a space.
    by_byte: Box<[u32; 256]>,
}

impl Tables {
    pub(super) fn new(ascii: &[Option<&Kind>; 128]) -> Self {
        let mut by_byte = Box::new([0; 256]);
        for (byte, kind) in ascii.iter().enumerate() {
            let [low, high, is_plain] =
                kind.map_or([0; 3], |it| [it.code & 1, it.code >> 1 & 1, it.mark.is_none().into()]);
            by_byte[byte] = u32::from_le_bytes([low, high, is_plain, (byte as u8 == b' ').into()]);
        }
        Self {
            #[cfg(target_arch = "x86_64")]
            by_nibble: std::array::from_fn(|set| {
                let belongs = |byte: usize| by_byte[byte].to_le_bytes()[set];
                std::array::from_fn(|low| (0..8).map(|high| belongs(16 * high + low) << high).sum())
            }),
            by_byte,
        }
    }
}

/// A way to classify bytes.
pub(super) trait Classifier: Copy {
    fn classify(self, tables: &Tables, bytes: &[u8; LANES]) -> Masks;
}

/// A lookup for each byte, on any processor.
#[derive(Clone, Copy)]
pub(super) struct Portable;

impl Classifier for Portable {
    #[inline(always)]
    fn classify(self, tables: &Tables, bytes: &[u8; LANES]) -> Masks {
        let eights: [[u8; 4]; 4] = std::array::from_fn(|eight| {
            let lanes = bytes[8 * eight..][..8].iter().rev();
            lanes.fold(0, |bits, &byte| 2 * bits + tables.by_byte[usize::from(byte)]).to_le_bytes()
        });
        let mask = |set: usize| u32::from_le_bytes(eights.map(|eight| eight[set]));
        Masks { planes: [mask(0), mask(1)], spaces: mask(3), unusual: !mask(2) }
    }
}

#[cfg(target_arch = "x86_64")]
impl Classifier for pulp::x86::V3 {
    #[inline(always)]
    fn classify(self, tables: &Tables, bytes: &[u8; LANES]) -> Masks {
        use bytemuck::cast;
        const BIT_OF_HIGH_NIBBLE: [u8; 16] = [1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0, 0];
        let avx = self.avx2;
        let bytes = cast(*bytes);
        let high = avx._mm256_and_si256(avx._mm256_srli_epi16::<4>(bytes), cast([15u8; LANES]));
        let bit = avx._mm256_shuffle_epi8(cast([BIT_OF_HIGH_NIBBLE; 2]), high);
        let mut outside = [0; 3];
        for (mask, set) in outside.iter_mut().zip(tables.by_nibble) {
            // The shuffle gives 0 for a byte past ASCII, which puts it outside every set.
            let found = avx._mm256_and_si256(avx._mm256_shuffle_epi8(cast([set; 2]), bytes), bit);
            *mask =
                avx._mm256_movemask_epi8(avx._mm256_cmpeq_epi8(found, cast([0u8; LANES]))) as u32;
        }
        let spaces = avx._mm256_movemask_epi8(avx._mm256_cmpeq_epi8(bytes, cast([b' '; LANES])));
        Masks { planes: [!outside[0], !outside[1]], spaces: spaces as u32, unusual: outside[2] }
    }
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use super::*;
    use crate::grid::Mark;

    #[test]
    fn vector_classes_equal_plain_ones() {
        let Some(simd) = pulp::x86::V3::try_new() else { return };
        let kinds = [0, 1, 2, 3].map(|code| Kind::terrain("", "", code));
        let start = Kind::terrain("", "", 2).marked(Mark::Start);
        let choices: Vec<_> = kinds.iter().map(Some).chain([Some(&start), None]).collect();
        let mut rng = fastrand::Rng::with_seed(5);
        for _ in 0..500 {
            let tables = Tables::new(&std::array::from_fn(|_| choices[rng.usize(..choices.len())]));
            let bytes = std::array::from_fn(|_| rng.u8(..));
            assert_eq!(simd.classify(&tables, &bytes), Portable.classify(&tables, &bytes));
        }
    }
}
