//! The eight symmetries of the board. A smaller board lies in the middle, so it has the same ones.

/// The least of the images of both players' discs.
pub fn least_image(mut discs: [u64; 2]) -> [u64; 2] {
    let mut least = discs;
    // Two reflections make a quarter turn, so taking them in turn goes through all the images.
    for step in 1..8 {
        discs = discs.map(if step % 2 == 0 { u64::swap_bytes } else { transposed });
        least = least.min(discs);
    }
    least
}

/// Exchanges rows and columns: the blocks off the diagonal of each 2×2 square, and so on up to 8×8.
fn transposed(mut set: u64) -> u64 {
    for (side, upper_right) in
        [(1, 0x00AA_00AA_00AA_00AA), (2, 0x0000_CCCC_0000_CCCC), (4, 0x0000_0000_F0F0_F0F0)]
    {
        let differing = (set ^ set >> (7 * side)) & upper_right;
        set ^= differing | differing << (7 * side);
    }
    set
}
