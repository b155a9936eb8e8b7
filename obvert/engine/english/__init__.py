"""What the engine knows of English: negation, inflection, articles and case."""
