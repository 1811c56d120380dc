fetch-address = That is not an http or https address.
fetch-private = { $host } is a private address, so nothing is fetched from it. `CHANCERY_FETCH_PRIVATE` can allow it.
fetch-unreachable = { $host } cannot be reached: { $cause }.
fetch-slow = { $host } did not answer in full within { $seconds } s.
fetch-large = What { $host } sent is larger than { $megabytes } MB.
fetch-status = { $host } answered with HTTP { $status }.
fetch-redirects = { $host } redirects too many times.

console-address = Cannot listen on { $address }: { $cause }
