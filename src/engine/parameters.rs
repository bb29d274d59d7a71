//! Every constant of the search, in one table.
//!
//! With the feature `train` each engine has its own values, which matches and the tuner vary.
//! Without it they are constants.

/// Makes a function of each row: `name = value, least, most;`.
macro_rules! parameters {
    ($($name:ident = $value:literal, $least:literal, $most:literal;)*) => {
        #[cfg(feature = "train")]
        #[allow(non_camel_case_types)]
        enum Row { $($name),* }

        #[cfg(feature = "train")]
        pub(super) const TABLE: &[super::tuning::Definition] = &[$(super::tuning::Definition {
            name: stringify!($name),
            value: $value,
            range: $least..=$most,
        }),*];

        $(
            #[inline(always)]
            pub(super) fn $name() -> i32 {
                cfg_select! {
                    feature = "train" => { super::tuning::current(Row::$name as usize) }
                    _ => { $value }
                }
            }
        )*
    };
}

// Margins are in centipawns, depths in plies, and reductions in 1024ths of a ply.
parameters! {
    // Aspiration windows at the root.
    aspiration_depth = 4, 2, 8;
    aspiration_margin = 16, 4, 40;
    aspiration_score_divisor = 24, 8, 64;
    aspiration_growth_percent = 50, 20, 120;
    aspiration_most_reduction = 3, 0, 6;
    root_reduction_depth = 3, 2, 6;
    root_reduction_moves = 3, 1, 8;

    // The hash table.
    hash_cutoff_halfmoves = 90, 60, 99;
    hash_replacement_depth = 4, 1, 8;
    hash_replacement_pv_depth = 2, 0, 6;
    hash_age_depth = 4, 1, 10;
    internal_reduction_depth = 4, 2, 8;

    // Pruning of a whole node.
    reverse_futility_depth = 8, 4, 14;
    reverse_futility_base = 10, -40, 80;
    reverse_futility_per_ply = 62, 25, 120;
    reverse_futility_correction_percent = 50, 0, 150;
    razoring_depth = 4, 1, 8;
    razoring_base = 100, 0, 400;
    razoring_per_ply = 200, 80, 400;
    null_move_depth = 3, 2, 6;
    null_move_base = 100, 0, 250;
    null_move_per_ply = 20, 0, 50;
    null_move_reduction = 4096, 2048, 6144;
    null_move_reduction_per_ply = 342, 150, 550;
    null_move_surplus_per_ply = 180, 80, 350;
    null_move_most_surplus_plies = 3, 1, 6;
    probcut_depth = 5, 5, 9;
    probcut_reduction = 4, 2, 4;
    probcut_margin = 190, 80, 320;
    probcut_improving = 50, 0, 120;

    // Pruning of one move.
    late_move_base = 4, 1, 9;
    futility_depth = 8, 4, 14;
    futility_base = 90, 20, 220;
    futility_per_ply = 85, 35, 160;
    futility_history_divisor = 8192, 3000, 16000;
    history_pruning_depth = 4, 1, 8;
    history_pruning_per_ply = 3500, 1000, 7000;
    quiet_exchange_per_ply_squared = 22, 6, 50;
    noisy_exchange_per_ply = 95, 40, 170;
    noisy_exchange_history_divisor = 64, 20, 140;

    // Singular extensions.
    singular_depth = 6, 4, 10;
    singular_entry_shortfall = 3, 1, 5;
    singular_margin_percent = 100, 40, 250;
    double_extension_margin = 18, 0, 50;
    negative_extension = 2, 0, 3;

    // Late move reductions.
    reduction_base = 850, 0, 1700;
    reduction_log_factor = 432, 250, 650;
    reduction_cut_node = 1500, 400, 2800;
    reduction_not_improving = 600, 0, 1400;
    reduction_hashed_capture = 700, 0, 1600;
    reduction_many_cutoffs = 700, 0, 1600;
    reduction_cutoff_count = 2, 1, 5;
    reduction_was_pv = 1000, 0, 2200;
    reduction_check = 900, 0, 2000;
    reduction_noisy = 1100, 0, 2200;
    reduction_history_divisor = 10, 5, 24;
    reduction_trusted_eval = 200, 0, 600;
    reduction_per_correction = 12, 0, 40;
    hindsight_deeper_reduction = 3, 1, 5;
    hindsight_shallower_margin = 90, 20, 220;
    deeper_base = 45, 10, 110;
    deeper_per_ply = 3, 0, 8;

    // Quiescence.
    quiescence_futility_margin = 160, 50, 300;
    quiescence_exchange_loss = 30, 0, 140;
    quiescence_moves = 3, 1, 6;

    // Move ordering.
    order_victim_factor = 16, 6, 32;
    order_capture_history_divisor = 2, 1, 6;
    order_exchange_divisor = 64, 24, 140;
    order_threat_factor = 24, 6, 48;
    order_check_bonus = 8000, 0, 20000;

    // What the histories learn.
    bonus_per_ply = 260, 100, 480;
    bonus_offset = 120, 0, 300;
    bonus_most = 2200, 1000, 4000;
    malus_percent = 100, 50, 180;
    fail_low_bonus_percent = 50, 0, 130;
    eval_swing_factor = 6, 0, 14;
    eval_swing_offset = 150, -100, 500;
    eval_swing_most = 700, 200, 1600;

    // The correction of the static evaluation.
    correction_divisor = 350, 130, 520;
    correction_rate_percent = 200, 70, 400;
    fifty_move_fade = 256, 140, 400;

    // Time use.
    time_horizon = 17, 10, 40;
    time_opening_moves = 24, 0, 60;
    time_opening_horizon_percent = 50, 0, 100;
    time_increment_percent = 80, 40, 100;
    time_reserve_milliseconds = 40, 0, 200;
    time_hard_percent = 600, 200, 900;
    time_most_clock_percent = 60, 30, 85;
    time_unstable_percent = 130, 90, 180;
    time_per_stable_depth_percent = 6, 0, 10;
    time_stable_depths = 8, 3, 8;
    time_effort_base_percent = 210, 190, 280;
    time_effort_slope_percent = 145, 80, 180;
    time_score_drop = 80, 30, 200;
    time_least_worry_percent = 90, 60, 100;
    time_most_worry_percent = 150, 100, 220;
}
