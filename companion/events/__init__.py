"""Running a tournament: its players, rounds, results, log and links."""
