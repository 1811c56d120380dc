mydata-held = Stored about { $name } ({ $key }): messages { $messages }, comments { $comments }, private documents { $documents }.
mydata-usage = `/mydata export` sends all your data to your private chat. `/mydata erase` erases it, once you confirm.
mydata-owner = As an owner, you can add a person's name or id to either.
mydata-only-own = Only an owner can do that for someone else. For your own data, leave the name out.
mydata-anonymous = You are writing as a group or channel, so I cannot tell whose data is meant. Write under your own name.
mydata-nothing = Nothing is stored about “{ $key }”. Give an id such as telegram:123; `chancery person list` shows them all.
mydata-file = The data of { $key }: `data.json` has the records, and the `documents` folder the private documents.
mydata-sent = I am sending the file to your private chat. If nothing comes, open a private chat with me and ask there.
mydata-too-large = The export is over { $limit } MB, too large for a chat. Whoever runs the bot can make it with `chancery person export { $key } FILE`.

erased = (erased)
erase-warning = Erasure removes the messages, comments, private documents, settings, digests, unfinished work, roles and any access gained by a pairing code. Changes to shared documents stay in their history, without the name. It cannot be undone.
erase-shared = Private documents that other chats have joined: { $count }. Those chats will lose them too.
erase-confirm = Only { $asker } can confirm, within { $minutes } minutes: `/mydata confirm { $number }`
erase-stale = No erasure waits for this confirmation from you, so nothing was erased. To ask for one: `/mydata erase`
erase-not-awaited = No erasure waits for your confirmation.
erase-cancelled = The erasure is cancelled.
erase-done = The data is erased. Earlier backups and the messenger's own copies of the chats are not affected.
erase-traces = Traces may remain in the database's free space until the bot next starts.

button-mydata-export = Export my data
button-mydata-erase = Erase my data…
button-erase-confirm = Erase for good
button-erase-cancel = Keep the data

command-mydata = What is stored about you
command-mydata-export = Get your data as a file; an owner can name anyone
command-mydata-erase = Erase your data; an owner can name anyone
command-mydata-confirm = Confirm an erasure
command-mydata-cancel = Call off an erasure
