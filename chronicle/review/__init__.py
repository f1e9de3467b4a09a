"""Looking back over the log: filters, recaps, the dice, and exports."""
