"""Times in Russian and English words: `finding` takes them from a sentence, `resolving` dates them."""
