"""Everyone moves: the opening rounds, races and chases, played with dice."""
