"""What all games share: records, stats and their steps, effects, dice and sheet blocks."""
