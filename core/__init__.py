"""Mathematics and notation: no Discord, no async, no network."""
