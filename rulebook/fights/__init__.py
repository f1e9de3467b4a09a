"""Fights and healing. Dice come in through `Rolls`, and each consequence has its arithmetic."""
