read-encrypted = { $file } is protected by a password. Remove the password and send it again.
read-scanned = { $file } holds pictures but no text, so it is probably a scan. Run it through text recognition (OCR), or send the file it was printed from.
read-garbled = The text of { $file } cannot be extracted: its fonts do not say which letters they draw. Run it through text recognition (OCR), or send the file it was made from.
read-unzips-too-large = { $file } unpacks to more than { $megabytes } MB. Split it, or send it without pictures.
read-too-complex = { $file } has too much markup to import. Split it, or save it as plain text.
read-too-deep = { $file } has tables or other elements nested more than { $levels } levels deep. Simplify it, or save it as plain text.
read-too-many-pages = { $file } has more than { $count } pages. Split it and send the parts.
read-too-many-lines = { $file } has more than { $count } lines or paragraphs. Split it and send the parts.
read-too-long = { $file } has more than { $count } characters. Split it and send the parts.
read-out-of-time = I stopped working on { $file } after { $seconds } seconds. Split the document, or try another format.
read-out-of-memory = { $file } needs more than { $megabytes } MB of memory. Split the document, or try another format.
read-failed = I could not process { $file }. Try another format; the details are in the bot's log.

read-tracked-changes = Tracked changes by { $author }: { $count }. The text is read with them accepted.
read-unsigned-changes = Tracked changes with no author: { $count }. The text is read with them accepted.
read-dropped-pictures = Pictures left out: { $count }.
read-dropped-equations = Equations left out: { $count }.
read-dropped-objects = Embedded objects left out: { $count }.
read-dropped-numbers = Numbers left out because the file does not store them (LISTNUM or AUTONUM fields): { $count }. Type them in Word, or send a PDF.
read-dropped-annotations = Comments and other marks on the pages left out: { $count }.
read-dropped-remarks = They say: “{ $text }”.
read-dropped-form-values = Filled-in form fields left out: { $count } (“{ $text }”). Print the form to a new PDF to keep them.
read-dropped-hidden = Hidden text is left out.
read-dropped-contents = The table of contents is left out; an export makes its own.
read-dropped-margins = Headers and footers are left out: “{ $text }”.
read-dropped-page-numbers = Page numbers are left out.
read-pages-without-text = { $count ->
    [one] Page { $pages } has no text and is left out. It may be a scan.
   *[other] Pages { $pages } have no text and are left out. They may be scans.
}

file-empty = { $file } is empty, so there is nothing to import.
file-too-large = { $file } is larger than { $megabytes } MB. Split it, or send the text without pictures.
file-binary = { $file } holds binary data, not text. Send the document as DOCX, PDF, Markdown or plain text.
file-unsupported = { $file } is in the { $format } format, which I cannot read. Save it as DOCX, PDF or plain text and send it again.
file-corrupt = { $file } is damaged, or is not the { $format } file that its name says. Save it anew and send it again.
file-encoding = The file is not in Unicode, so I read it as { $encoding }.
file-nul-dropped = The file contained null characters, which I dropped.

write-contents = Contents
write-comments = Comments
write-redline = Changes marked against an earlier version
write-redline-of = Changes marked against: { $base }
