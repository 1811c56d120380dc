write-contents = Contents
write-comments = Comments
write-redline = Changes marked against an earlier version
write-redline-of = Changes marked against: { $base }
