command-usage = Show the models' tokens, time and cost
usage-of-all = **Model usage in all chats**, { $days } ({ $zone })
usage-of-chat = **Model usage in this chat**, { $days } ({ $zone })
usage-nothing = No model was called in that time.
usage-periods = Name a period: `/usage today`, `/usage week` or `/usage month`. Also `yesterday`, `year`, a number of days such as `90d`, a month such as `2027-01`, or a day such as `2027-01-31`.
usage-in-private = For all chats, send `/usage` to me in private.
usage-total = In all: { $figures }
usage-by-agent = By agent
usage-by-model = By model
usage-by-chat = By chat
usage-line = • { $name }: { $figures }
usage-figures = { $calls ->
        [one] { $calls } call
       *[other] { $calls } calls
    } · { $about }{ $read } tokens in, { $about }{ $written } out · { $time } · { $cost }
usage-seconds = { $seconds } s
usage-minutes = { $minutes } min { $seconds } s
usage-hours = { $hours } h { $minutes } min
usage-amount = { NUMBER($cost, minimumFractionDigits: 2, maximumFractionDigits: 6) }
usage-cost = cost { $amount }
usage-cost-at-least = cost { $amount }, partly unpriced
usage-cost-unknown = unpriced
usage-cost-none = no cost
usage-unfinished = Among the calls, { $failed } failed and { $cancelled } { $cancelled ->
        [one] was
       *[other] were
    } cancelled. Their time counts.
usage-estimated = ≈ marks an estimate: the model reported no tokens for { $calls ->
        [one] { $calls } call
       *[other] { $calls } calls
    }.
usage-unpriced = Unpriced does not mean free: `CHANCERY_PRICES` has no price for { $models }.
usage-agent = { $agent ->
        [talk] Conversation
        [coordinator] Coordinator
        [planner] Planner
        [lawyer] Lawyer
        [expert] Expert
        [architect] Architect
        [coder] Coder
        [reviewer] Code reviewer
        [summary] Summaries and memory
        [delegate] Sub-agents
        [heartbeat] Heartbeat
        [vision] Pictures
       *[other] { $agent }
    }
usage-chat-private = { $name } ({ $platform }, private)
usage-chat-group = { $title } ({ $platform })
usage-chat-untitled = Group with { $people } ({ $platform }, { $id })
usage-chat-terminal = The terminal
usage-chat-none = Erased chats, or no chat
