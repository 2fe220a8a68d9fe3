"""The desk's forms, as a browser would send them."""

NEW = {"name": "Spring Cup", "date": "2026-05-01", "doubles": 0, "tables": 3, "preset": "swiss"}
RULES = {
    "game_points": 25,
    "games": 1,
    "boards": 8,
    "queen_value": 3,
    "queen_stops_at": 22,
    "level_game": "extra_board",
    "change_sides": "fourth_board_or_halfway",
    "queen_with_last_man": "wins",
}
SWISS = RULES | {
    "format": "swiss",
    "seeding": "hand",
    "takes": 2,
    "rounds": 4,
    "groups": 2,
    "pairing": "neighbours",
    "apart": "none",
    "apart_rounds": 0,
    "bye_score": 25,
    "retirements": "none",
}
