file-empty = { $file } is empty, so there is nothing to import.
file-too-large = { $file } is larger than { $megabytes } MB. Split it, or send the text without pictures.
file-binary = { $file } holds binary data, not text. Send the document as DOCX, PDF, Markdown or plain text.
file-unsupported = { $file } is in the { $format } format, which I cannot read. Save it as DOCX, PDF or plain text and send it again.
file-corrupt = { $file } is damaged, or is not the { $format } file that its name says. Save it anew and send it again.
file-encoding = The file is not in Unicode, so I read it as { $encoding }.
file-nul-dropped = The file contained null characters, which I dropped.
