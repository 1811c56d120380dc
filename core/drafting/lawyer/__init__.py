"""The Lawyer: writing and amending, and the code that guards the text from the model."""
