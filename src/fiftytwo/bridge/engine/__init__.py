"""From a condition to bytecode, which the kernel runs over batches of deals."""
