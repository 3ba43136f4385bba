"""What all games do at the table: throwing dice, rolls and their odds, tracks and turns."""
