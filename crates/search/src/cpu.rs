//! The few things that depend on the processor or the operating system. All `unsafe` is here.
//!
//! Nothing here changes a result.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use bytemuck::Zeroable;
use pulp::WithSimd;

static IS_PORTABLE: AtomicBool = AtomicBool::new(false);

/// Makes the whole process run the code that processors without AVX2 or AVX-512 do, so that it can be timed.
pub fn keep_to_portable_code() {
    IS_PORTABLE.store(true, Relaxed);
}

/// The proof that AVX2 may be used.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn avx2() -> Option<pulp::x86::V3> {
    pulp::x86::V3::try_new().filter(|_| !IS_PORTABLE.load(Relaxed))
}

/// The proof that AVX-512 may be used.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn avx512() -> Option<pulp::x86::V4> {
    pulp::x86::V4::try_new().filter(|_| !IS_PORTABLE.load(Relaxed))
}

/// Runs code that is written once for any vectors on the widest that this processor has, if it has any.
#[inline(always)]
pub fn with_widest_vectors<W: WithSimd>(work: W) -> Option<W::Output> {
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = avx512() {
        return Some(pulp::Simd::vectorize(simd, work));
    } else if let Some(simd) = avx2() {
        return Some(pulp::Simd::vectorize(simd, work));
    } else if let Some(simd) = pulp::x86::V2::try_new() {
        return Some(pulp::Simd::vectorize(simd, work));
    }
    #[cfg(target_arch = "aarch64")]
    if let Some(simd) = pulp::aarch64::Neon::try_new() {
        return Some(pulp::Simd::vectorize(simd, work));
    }
    #[cfg(target_feature = "simd128")]
    if let Some(simd) = pulp::wasm::Simd128::try_new() {
        return Some(pulp::Simd::vectorize(simd, work));
    }
    // On a target with no vectors, this is its only use.
    drop(work);
    None
}

/// Runs `work` compiled for the newest instructions that this processor has, such as AVX2 and
/// bit counts. Only code that is inlined into `work` benefits.
#[inline(always)]
pub fn accelerated<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_arch = "x86_64")]
    if let Some(simd) = avx2() {
        return simd.vectorize(work);
    }
    work()
}

/// As [`accelerated`], for work that uses AVX2 by name.
///
/// Asking for `FnOnce` here matters: any other closure is called through a shim that may not
/// be inlined, and then every instruction becomes a call.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn with_avx2<T>(simd: pulp::x86::V3, work: impl FnOnce() -> T) -> T {
    simd.vectorize(work)
}

/// The same for AVX-512.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub fn with_avx512<T>(simd: pulp::x86::V4, work: impl FnOnce() -> T) -> T {
    simd.vectorize(work)
}

/// Runs a fallback out of line, so that it does not crowd the code that is normally run.
#[inline(never)]
pub fn aside<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Starts to fetch `items[at]` into the cache. An index past the end is harmless.
#[inline(always)]
pub fn prefetch<T>(items: &[T], at: usize) {
    let address = items.as_ptr().wrapping_add(at);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch accepts any address, and every x86-64 has the instruction.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch accepts any address, and touches no register or flag.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    // WebAssembly has no such instruction, but a load that nothing waits for does as well.
    #[cfg(target_family = "wasm")]
    if at < items.len() && size_of::<T>() > 0 {
        // SAFETY: the byte is inside the slice, and is not taken to be initialised.
        unsafe { address.cast::<std::mem::MaybeUninit<u8>>().read_volatile() };
    }
    let _ = address;
}

/// Bit `i` is set when `slots[i] & mask == wanted`.
#[inline(always)]
pub(crate) fn matches(slots: &[u32; 16], mask: u32, wanted: u32) -> u32 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: these intrinsics need only SSE2, which every x86-64 has, and touch no memory.
    return unsafe {
        use std::arch::x86_64::*;
        let (mask, wanted) = (_mm_set1_epi32(mask as i32), _mm_set1_epi32(wanted as i32));
        let [a, b, c, d]: [__m128i; 4] = bytemuck::cast(*slots);
        let equal = |four| _mm_cmpeq_epi32(_mm_and_si128(four, mask), wanted);
        let (low, high) =
            (_mm_packs_epi32(equal(a), equal(b)), _mm_packs_epi32(equal(c), equal(d)));
        _mm_movemask_epi8(_mm_packs_epi16(low, high)) as u32
    };
    #[cfg(target_feature = "simd128")]
    return {
        use std::arch::wasm32::*;
        let [a, b, c, d]: [v128; 4] = bytemuck::cast(*slots);
        let equal = |four| u32x4_eq(v128_and(four, u32x4_splat(mask)), u32x4_splat(wanted));
        let (low, high) =
            (i16x8_narrow_i32x4(equal(a), equal(b)), i16x8_narrow_i32x4(equal(c), equal(d)));
        i8x16_bitmask(i8x16_narrow_i16x8(low, high)).into()
    };
    #[cfg(not(any(target_arch = "x86_64", target_feature = "simd128")))]
    matches_plainly(slots, mask, wanted)
}

#[cfg(any(test, not(any(target_arch = "x86_64", target_feature = "simd128"))))]
#[inline(always)]
fn matches_plainly(slots: &[u32; 16], mask: u32, wanted: u32) -> u32 {
    (0..16).map(|i| u32::from(slots[i] & mask == wanted) << i).sum()
}

/// Moves the items that are not 0 to the front, in order and with no branch, and counts them.
#[inline(always)]
pub(crate) fn keep_nonzero(items: &mut [u32]) -> usize {
    let (mut kept, whole) = (0, items.len() / 8 * 8);
    let mut keep = |items: &mut [u32], item: u32| {
        items[kept] = item;
        kept += usize::from(item != 0);
    };
    for at in (0..whole).step_by(8) {
        let eight: [u32; 8] = *items[at..].first_chunk().expect("a whole eight");
        eight.into_iter().for_each(|item| keep(items, item));
    }
    for at in whole..items.len() {
        keep(items, items[at]);
    }
    kept
}

const HUGE_PAGE: usize = 2 << 20;

/// The capacity to give a table of `len` items, so that huge pages can hold all but its end.
///
/// Linux starts a mapping on a huge page only if it is a whole number of them long. The spare room is
/// never touched, so the system gives it no pages.
pub fn aligned_capacity<T>(len: usize) -> usize {
    /// Room for what the allocator adds.
    const HEADER: usize = 64;
    match len.saturating_mul(size_of::<T>()) {
        bytes @ HUGE_PAGE..=0x4000_0000 if cfg!(target_os = "linux") => {
            ((bytes + HEADER).next_multiple_of(HUGE_PAGE) - HEADER) / size_of::<T>()
        }
        _ => len,
    }
}

/// A table of zeros whose pages, but for the first, are touched only when used, or `None` if there
/// is no memory.
pub(crate) fn zeroed_table<T: Zeroable>(len: usize, capacity: usize) -> Option<Vec<T>> {
    let mut table = bytemuck::allocation::try_zeroed_vec(capacity).ok()?;
    table.truncate(len);
    prefer_huge_pages_for(&mut table, len);
    Some(table)
}

/// Asks Linux to back a large table with 2 MiB pages: far fewer page faults and TLB misses.
pub fn prefer_huge_pages<T>(table: &mut Vec<T>) {
    prefer_huge_pages_for(table, table.capacity());
}

/// The same for so many of its first items. Unless that is all, growing the table will copy it.
pub fn prefer_huge_pages_for<T>(table: &mut Vec<T>, items: usize) {
    const PAGE: usize = 4096;
    let bytes = items.min(table.capacity()) * size_of::<T>();
    if bytes + PAGE < HUGE_PAGE {
        return;
    }
    // Whole pages around the table, so that its mapping stays in one piece for `realloc`.
    let lead = table.as_ptr().addr() % PAGE;
    let start = table.as_mut_ptr().wrapping_byte_sub(lead);
    #[cfg(target_os = "linux")]
    // SAFETY: neither call changes the contents or the protection of any page, and a failure only
    // means that the pages stay small.
    unsafe {
        libc::madvise(start.cast(), bytes + lead, libc::MADV_HUGEPAGE);
        // The allocator has written to the first page already, which would keep that stretch small.
        #[cfg(target_env = "gnu")]
        if start.addr().is_multiple_of(HUGE_PAGE) {
            libc::madvise(start.cast(), HUGE_PAGE, libc::MADV_COLLAPSE);
        }
    }
    let _ = start;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn vector_matching_equals_plain_matching() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let slots = std::array::from_fn(|_| rng.u32(..4) << 30 | rng.u32(..2));
            let (mask, wanted) = (rng.u32(..) | 3 << 30, rng.u32(..4) << 30);
            assert_eq!(matches(&slots, mask, wanted), matches_plainly(&slots, mask, wanted));
        }
    }
}
