stranger-in-group = I work only with people whom an owner has admitted. Message me in private for a pairing code.
stranger-code =
    I work only with people whom an owner has admitted. Your pairing code is `{ $code }`
    Ask an owner to send me `/pair { $code }` within { $minutes } min.
stranger-no-owner =
    I have no owner yet. If you set me up, send me in private the one-time code that `chancery run` printed in the console at its latest start.
    Otherwise, write again once there is an owner to admit you.
owner-made = You are now the owner. Admit others with `/pair CODE`.
pair-usage = Add the code that the person got from me: `/pair CODE`
pair-unknown = That code is wrong, used or expired. The person can message me for a new one.
pair-admitted = An owner has admitted you.
people-line = • { $key } — { $name }, { $standing ->
        [OWNER] owner
       *[MEMBER] admitted
    }
people-configured = from the settings
people-none = Nobody has been admitted yet.
people-unknown = Nobody admitted has that id. `/people` lists them.
people-removed = { $key } is no longer admitted.
people-not-yourself = You cannot remove yourself.
people-in-settings = { $key } is named in CHANCERY_OWNERS or CHANCERY_ALLOW. Remove it there and restart.
command-pair = Admit the person who has this code
command-people = List who may talk
command-people-remove = Stop admitting a person
