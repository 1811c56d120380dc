"""`chancery doctor`: checks the installation, and says how to mend what is wrong."""
