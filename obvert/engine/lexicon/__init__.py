"""Words: their forms, lemmas and antonyms."""
