"""The pages on which a campaign's figures are read and changed."""
