about-host-metrics = This machine's processor, memory, disks and largest processes.
about-host-health = This machine's full disks, low memory and overload
about-host-list = List a folder on this machine. With no path, the folders that you may use.
about-host-read = Read a text, PDF or DOCX file.
about-host-search = Find the lines of text files that hold a phrase.
about-host-write = Create or replace a text file.
about-host-run = Run a shell command in a sandbox that has the folders and no network.

host-disk = Disk { $path }: { $percent }% used, { $free } free
host-memory = Memory: { $percent }% used, { $free } available
host-load = Load over 1, 5 and 15 minutes: { $figures } on { $cores } cores
host-size = { $unit ->
    [GB] { $count } GB
   *[MB] { $count } MB
}

host-outside = { $path } is outside the folders that may be used: { $folders }.
host-no-file = { $path } does not exist, is not an ordinary file, or is kept secret.
host-no-phrase = Say what to look for.
host-failed = That failed in the sandbox: { $cause }
