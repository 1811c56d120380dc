stored-about = { $text }
