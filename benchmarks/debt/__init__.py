"""How much planted debt graphkeep and its peers find."""
