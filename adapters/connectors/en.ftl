account-nonsense = { $host } does not follow the { $protocol } protocol. Check the address.
account-refused = { $host } refused: { $said }
account-unsure = { $cause } It may have been done all the same, so check before trying again.

connector-no-part = There is no such part: the text has { $count }.
