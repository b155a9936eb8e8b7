"""The rule language's syntax: from the text of a .rules file to a syntax tree, or to faults."""
