//! Four words at once. The compiler finds the vector instructions itself, except for WebAssembly.

pub(super) use each::{any, bitand, bitor, bitxor, shl, shr};

type Words = [u64; 4];

#[cfg(not(target_feature = "simd128"))]
mod each {
    use super::Words;

    macro_rules! word_by_word {
        ($($name:ident $op:tt),*) => {$(
            #[inline(always)]
            pub fn $name([a, b, c, d]: Words, [e, f, g, h]: Words) -> Words {
                [a $op e, b $op f, c $op g, d $op h]
            }
        )*};
    }

    word_by_word!(bitand &, bitor |, bitxor ^);

    #[inline(always)]
    pub fn shl([a, b, c, d]: Words, by: u32) -> Words {
        [a << by, b << by, c << by, d << by]
    }

    #[inline(always)]
    pub fn shr([a, b, c, d]: Words, by: u32) -> Words {
        [a >> by, b >> by, c >> by, d >> by]
    }

    #[inline(always)]
    pub fn any([a, b, c, d]: Words) -> bool {
        a | b | c | d != 0
    }
}

#[cfg(target_feature = "simd128")]
mod each {
    use std::arch::wasm32::{
        u64x2_shl, u64x2_shr, v128, v128_and, v128_any_true, v128_or, v128_xor,
    };

    use bytemuck::cast;

    use super::Words;

    macro_rules! half_by_half {
        ($($name:ident $op:ident),*) => {$(
            #[inline(always)]
            pub fn $name(one: Words, other: Words) -> Words {
                let ([a, b], [c, d]): ([v128; 2], [v128; 2]) = (cast(one), cast(other));
                cast([$op(a, c), $op(b, d)])
            }
        )*};
    }

    half_by_half!(bitand v128_and, bitor v128_or, bitxor v128_xor);

    #[inline(always)]
    pub fn shl(words: Words, by: u32) -> Words {
        let [low, high]: [v128; 2] = cast(words);
        cast([u64x2_shl(low, by), u64x2_shl(high, by)])
    }

    #[inline(always)]
    pub fn shr(words: Words, by: u32) -> Words {
        let [low, high]: [v128; 2] = cast(words);
        cast([u64x2_shr(low, by), u64x2_shr(high, by)])
    }

    #[inline(always)]
    pub fn any(words: Words) -> bool {
        let [low, high]: [v128; 2] = cast(words);
        v128_any_true(v128_or(low, high))
    }
}
