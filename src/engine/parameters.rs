//! Every constant of the search, in one table.
//!
//! With the feature `train` each engine has its own values, which matches and the tuner vary.
//! Without it they are constants.

#[cfg(feature = "train")]
use std::{cell::Cell, ops::RangeInclusive};

/// One row of the table of constants.
#[cfg(feature = "train")]
#[derive(Debug)]
pub struct Definition {
    /// As `src/engine/parameters.rs` has it.
    pub name: &'static str,
    /// The value that is built in.
    pub value: i32,
    /// The values that it may be given.
    pub range: RangeInclusive<i32>,
}

#[cfg(feature = "train")]
thread_local! {
    /// Kept by the thread, so that no function of the search needs an argument for tuning alone.
    pub(super) static CURRENT: [Cell<i32>; TABLE.len()] = const { [const { Cell::new(0) }; TABLE.len()] };
}

/// The thread keeps the difference from the table, so a thread that installs nothing has the table.
#[cfg(feature = "train")]
#[inline(always)]
fn current(row: usize) -> i32 {
    TABLE[row].value
        + CURRENT.with(
            #[inline(always)]
            |changes| changes[row].get(),
        )
}

/// Makes a function of each row: `name = value, least, most;`.
macro_rules! parameters {
    ($($name:ident = $value:literal, $least:literal, $most:literal;)*) => {
        #[cfg(feature = "train")]
        #[allow(non_camel_case_types)]
        enum Row { $($name),* }

        #[cfg(feature = "train")]
        pub(super) const TABLE: &[Definition] = &[$(Definition {
            name: stringify!($name),
            value: $value,
            range: $least..=$most,
        }),*];

        $(
            #[inline(always)]
            pub(super) fn $name() -> i32 {
                cfg_select! {
                    feature = "train" => { current(Row::$name as usize) }
                    _ => { $value }
                }
            }
        )*
    };
}

// Margins are in centipawns, depths in plies, and reductions in 1024ths of a ply.
parameters! {
    // The root.
    aspiration_depth = 4, 2, 8;
    aspiration_margin = 9, 3, 24;
    aspiration_score_divisor = 24, 8, 64;
    aspiration_growth_percent = 43, 20, 120;
    aspiration_most_reduction = 3, 0, 6;
    root_reduction_relief = 1100, 0, 2400;
    root_history_divisor = 6, 3, 14;
    root_former_best_moves = 2, 0, 4;

    // The hash table.
    hash_cutoff_halfmoves = 90, 60, 99;
    hash_replacement_depth = 4, 1, 8;
    hash_replacement_pv_depth = 2, 0, 6;
    hash_age_depth = 4, 1, 10;
    internal_reduction_depth = 4, 2, 8;

    // Pruning of a whole node.
    reverse_futility_depth = 8, 4, 14;
    reverse_futility_base = 6, -40, 60;
    reverse_futility_per_ply = 37, 15, 80;
    reverse_futility_was_pv = 55, 0, 150;
    reverse_futility_unthreatened = 27, 0, 70;
    reverse_futility_correction_percent = 58, 0, 150;
    razoring_depth = 4, 1, 8;
    razoring_base = 65, 0, 250;
    razoring_per_ply = 155, 60, 320;
    null_move_depth = 3, 2, 6;
    null_move_base = 66, 0, 180;
    null_move_per_ply = 13, 0, 35;
    null_move_reduction = 4700, 2500, 6500;
    null_move_reduction_per_ply = 342, 150, 550;
    null_move_surplus_per_ply = 135, 50, 280;
    null_move_most_surplus_plies = 3, 1, 6;
    probcut_depth = 5, 5, 9;
    probcut_reduction = 4, 2, 4;
    probcut_margin = 148, 60, 280;
    probcut_improving = 32, 0, 100;

    // Pruning of one move.
    late_move_base = 5, 1, 10;
    late_move_history_divisor = 5000, 2000, 14000;
    futility_depth = 8, 4, 14;
    futility_base = 55, 0, 220;
    futility_per_ply = 66, 25, 140;
    futility_history_divisor = 7400, 3000, 16000;
    history_pruning_depth = 4, 1, 8;
    history_pruning_per_ply = 3700, 1000, 8000;
    quiet_exchange_per_ply_squared = 28, 6, 60;
    noisy_futility_depth = 6, 0, 10;
    noisy_futility_base = 60, 0, 200;
    noisy_futility_per_ply = 70, 20, 160;
    noisy_exchange_per_ply = 115, 40, 200;
    noisy_exchange_history_divisor = 64, 20, 140;

    // Extensions.
    singular_depth = 4, 3, 9;
    singular_entry_shortfall = 3, 1, 5;
    singular_margin_percent = 105, 40, 220;
    singular_was_pv_percent = 55, 0, 150;
    double_extension_margin = 9, 0, 35;
    triple_extension_margin = 55, 10, 140;
    negative_extension = 3, 0, 4;
    shallow_extension_margin = 20, 0, 80;

    // Late move reductions.
    reduction_base = 1050, 200, 2000;
    reduction_log_factor = 450, 250, 650;
    reduction_cut_node = 1850, 600, 3000;
    reduction_not_improving = 700, 0, 1500;
    reduction_hashed_capture = 1000, 0, 2000;
    reduction_many_cutoffs = 650, 0, 1600;
    reduction_cutoff_count = 2, 1, 5;
    reduction_was_pv = 1100, 0, 2200;
    reduction_hashed_deep = 500, 0, 1400;
    reduction_wide_window = 800, 0, 1800;
    reduction_killer = 700, 0, 1600;
    reduction_check = 850, 0, 2000;
    reduction_noisy = 1050, 0, 2200;
    reduction_history_divisor = 12, 5, 24;
    reduction_trusted_eval = 200, -400, 1000;
    reduction_per_correction = 21, 0, 50;
    reduction_most_correction = 50, 15, 120;
    reduction_most_extension = 1, 0, 2;
    hindsight_deeper_reduction = 3, 1, 5;
    hindsight_shallower_margin = 58, 10, 160;
    deeper_base = 31, 5, 90;
    deeper_per_ply = 3, 0, 8;

    // Quiescence.
    quiescence_futility_margin = 95, 30, 220;
    quiescence_gain_margin = 155, 20, 300;
    quiescence_exchange_loss = 42, 0, 140;
    quiescence_moves = 3, 1, 6;
    quiescence_pull_percent = 35, 0, 80;

    // Move ordering.
    order_victim_factor = 15, 6, 32;
    order_capture_history_divisor = 2, 1, 6;
    order_exchange_divisor = 64, 24, 140;
    order_threat_factor = 28, 6, 56;
    order_check_bonus = 10500, 0, 22000;

    // What the histories learn.
    bonus_per_ply = 410, 150, 700;
    bonus_offset = 120, 0, 300;
    bonus_most = 2950, 1200, 4800;
    malus_percent = 96, 40, 170;
    malus_fade_per_move = 58, 0, 150;
    hash_cutoff_bonus_percent = 60, 0, 150;
    fail_low_bonus_percent = 25, 0, 80;
    fail_low_surprise_percent = 60, 0, 85;
    fail_low_late_moves = 6, 2, 12;
    fail_low_margin = 60, 10, 150;
    eval_swing_factor = 11, 0, 24;
    eval_swing_offset = 70, -100, 500;
    eval_swing_most = 700, 200, 1600;

    // The correction of the static evaluation.
    correction_divisor = 365, 160, 600;
    correction_rate_percent = 220, 70, 420;
    fifty_move_fade = 235, 140, 400;

    // Time use.
    time_horizon = 26, 12, 44;
    time_opening_moves = 28, 0, 60;
    time_opening_horizon_percent = 85, 0, 170;
    time_increment_percent = 62, 30, 100;
    time_reserve_milliseconds = 40, 0, 200;
    time_hard_percent = 620, 200, 1000;
    time_most_clock_percent = 52, 25, 85;
    time_unstable_percent = 122, 90, 180;
    time_per_stable_depth_percent = 6, 0, 10;
    time_stable_depths = 8, 3, 8;
    time_per_change_percent = 20, 0, 60;
    time_effort_base_percent = 222, 190, 280;
    time_effort_slope_percent = 160, 100, 185;
    time_score_drop = 78, 30, 200;
    time_last_move_percent = 58, 0, 120;
    time_least_worry_percent = 83, 60, 100;
    time_most_worry_percent = 145, 100, 220;
}
