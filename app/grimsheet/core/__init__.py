"""The model that all games share: records, effects, stats and their steps, figures, sheets, blocks and edits."""
