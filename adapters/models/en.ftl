model-gigabytes = { $count } GB
model-megabytes = { $count } MB

## Names and settings

model-bad-name = “{ $name }” is not a model name. Write `ollama:NAME`, `hf:OWNER/REPO`, `mistral:NAME`, `gemini:NAME` or `openai:NAME`.
model-bad-address = { $setting } is not a valid address.
model-no-key = { $name } needs a key. Set { $setting } and restart.
model-key-refused = The key for { $name } was refused. Check it and restart.
model-unknown = There is no model called { $name }. Check the name.
model-cannot-chat = { $name } is not a chat model.
model-needs-newer-ollama = { $name } needs a newer Ollama than the one in use.

## A call that failed

model-ollama-unreachable = The model is unavailable: Ollama does not answer at { $address }.
model-unreachable = The model { $name } is unavailable: its server does not answer.
model-server-error = The model { $name } is unavailable: its server reported error { $status }.
model-rate-limited = The model { $name } is getting too many requests.
model-refused = The server of { $name } refused the request (error { $status }).
model-silent = The model { $name } has been silent for { $seconds } s, so I stopped waiting.
model-broke-off = The model { $name } broke off before it finished.
model-no-memory = There is not enough memory for { $name }. Choose a smaller model with `/model`, or lower `CHANCERY_CONTEXT_TOKENS`.
model-prompt-too-long = The text is too long for { $name } to read at once.
model-blocked = The provider of { $name } blocked this request with its content filter.
model-blind = The model { $name } cannot see pictures, and I will not let it guess. An owner can name one that can for the role `vision`: `CHANCERY_ROLE_MODELS=vision=ollama:NAME`.
model-sight-unknown = The server of { $name } does not say whether it can see pictures, and I will not let it guess. An owner can name it, or another model that can, for the role `vision`: `CHANCERY_ROLE_MODELS=vision={ $name }`.
model-empty = The model gave an empty answer.
model-garbled = The model's answer was unreadable.
model-loop = The model got stuck repeating itself, so I discarded its answer.

## Installing and downloading

model-hardware-gpu = Found { $gpu } with { $vram } GB of memory.
model-hardware-apple = Found Apple Silicon with { $ram } GB of memory.
model-hardware-cpu = Found no usable GPU, so the model will run on the processor, with { $ram } GB of RAM.
model-hardware-old-driver = Found { $gpu }, but its driver is version { $driver } and Ollama needs { $needed } or newer. Until it is updated, the model runs on the processor, with { $ram } GB of RAM.
model-install = Installing Ollama, the model server ({ $size }), in { $folder }.
model-installing = Ollama, the model server, is being installed.
model-install-failed = Ollama could not be installed: the download from conda-forge failed. Check the connection, or install Ollama yourself and restart.
model-no-build = conda-forge has no Ollama for this machine. Install Ollama yourself, or set `CHANCERY_MODEL` to a cloud model, and restart.
model-no-gpu-build = No Ollama build for this GPU and driver could be installed, so the model will run on the processor.
model-start-failed = Ollama did not start. Its log is { $log }.
model-not-ready = The model is not ready yet. { $status }
model-fetching = Preparing to download { $name }.
model-download-size = { $name }: { $size } to download.
model-download-question = Download it now?
model-asking = The download of { $name } waits for a yes in the terminal where Chancery was started.
model-declined = The download of { $name } was declined. Restart Chancery to be asked again, or choose another model with `/model NAME all`. Commands that need no model still work.
model-download-label = Downloading { $name }
model-downloading = Downloading { $name }: { $percent }% of { $size }.
model-download-failed = The download of { $name } broke off. The next attempt continues where it stopped.
model-download-damaged = The download of { $name } arrived damaged and was deleted. The next attempt starts afresh.
model-no-room = { $name } needs { $needed } of disk space, and only { $free } is free. Free some, or move `CHANCERY_HOME` to a larger disk.
model-server-disk-full = Ollama ran out of disk space while downloading { $name }.
model-disk-error = The model could not be prepared: { $reason }.
model-preparation-failed = The model could not be prepared. The log has the details.
model-library-unreachable = { $name } is not installed, and Ollama's model library cannot be reached.
model-falling-back = The best fit here is { $name }, but Ollama's model library cannot be reached. Looking for a substitute on Hugging Face.
model-nothing-reachable = No model could be downloaded: neither Ollama's library nor Hugging Face would give one. Check the connection, or set `OLLAMA_HOST` or `CHANCERY_MODEL`.
model-hub-unreachable = Hugging Face cannot be reached.
model-hub-refused = Hugging Face will not give { $name }. Check the name; a gated or private model needs `HF_TOKEN`.
model-no-weights = { $name } has no safetensors weights. If it holds GGUF files, try ollama:hf.co/{ $repository }.
model-unknown-format = { $name } is not a chat model, or has a chat format that I cannot give to Ollama.
model-importing = Importing { $name } into Ollama. This is done once and can take several minutes.
model-import-failed = Ollama could not import { $name }: { $reason }

## What is in use

model-named = Model: { $name }.
model-local = Model: { $name }. It runs on this machine, and no text is sent to a cloud model.
model-here = Model: { $name }. It runs on this machine.
model-on-hosts = Model: { $name }. Text leaves this machine: it goes to the servers below.
model-host-loaded = { $address }: loaded, { $percent }% on the GPU.
model-host-ready = { $address }: ready to load it.
model-host-lacks = { $address }: does not have this model, and is not used for it.
model-host-rests = { $address }: its calls have been failing, so the others go first for now.
model-host-down = { $address }: does not answer. It is used again once it does.
model-on-host = { $address }: { $what }
doctor-fix-host-lacks = Put { $tag } on that server, with ollama pull if it is in the library. No restart is needed.
model-roles = Roles: { $roles }
model-local-server = Model: { $name }, from the server at { $address } on this machine.
model-remote = Model: { $name }. Text leaves this machine: it goes to the server at { $address }.
model-in-cloud = Model: { $name }. Text leaves this machine: it goes to { $company }'s cloud.
model-on-gpu = It is 100% on the GPU.
model-split = It is { $percent }% on the GPU; the rest runs on the processor, which is much slower.
model-on-cpu = It is 0% on the GPU: it runs on the processor, so answers are slow.
model-window-differs = The server has loaded it with a window of { $loaded } tokens, not the { $wanted } asked for.
model-weak = This is a small, weak model. It manages simple English, writes Russian badly and makes things up. Check everything it drafts.
model-tiny = This is a tiny, very weak model. It shows that Chancery works, but its text is often nonsense. Do not use it for real drafting.
model-better = A much better model can be downloaded now: { $name } ({ $size }). To switch every chat to it, send `/model { $name } all`.

## Keys

model-key = Key { $position } of { $setting }
model-keys = Keys ready for use: { $ready } of { $total }.
model-key-dropped = { $key } was rejected by the provider and is no longer used. Replace or remove it, and restart.
model-key-barred = { $key } was denied access to { $name }. For that model it is now tried only when no other key is free.
model-key-rests = { $key } has reached its rate limit, and rests { $until }.
model-keys-resting = The model { $name } is getting too many requests: its rate limit holds { $until }.
model-until = until { $time } ({ $zone })
model-forbidden = The provider denies access to { $name }. Check the account's plan, balance and region.
doctor-fix-keys = Check that key in the provider's console. Keys are counted from 1, in the order of the list.

## The fallback model

model-fallback = Fallback, for when the model cannot answer. { $where }
model-fallback-unused = The fallback { $name } is in a cloud, so it does not stand in for a model that was chosen with `/model`.
model-cannot-see = The model { $name } cannot see pictures.
doctor-fix-vision = Name a model that can see for the role vision in CHANCERY_ROLE_MODELS.

## What `chancery doctor` says

doctor-ollama = Ollama answers at { $address }.
doctor-ollama-old = Ollama { $version } at { $address } cuts a prompt that is too long without saying so.
doctor-fix-ollama-old = Upgrade it to { $version } or newer.
doctor-fix-ollama = Start it with `ollama serve`, or correct `OLLAMA_HOST`.
doctor-no-ollama = No Ollama is running or installed yet.
doctor-no-model = No model is named, and Ollama has none to chat with yet.
doctor-fix-first-start = `chancery run` downloads what is needed. Or set `OLLAMA_HOST` and `CHANCERY_MODEL` to what you already have.
doctor-model-absent = Ollama does not have the model { $name }.
doctor-fix-pull = Check the name, then run ollama pull { $tag }, or let `chancery run` download it.
doctor-fix-download = Check the name; `chancery run` then downloads it.
doctor-model-answers = { $name } answered in { $seconds } s.
doctor-fix-key = `chancery setup` asks for the key, checks it and saves it.
doctor-fix-model = Check `CHANCERY_MODEL` and its server's address. A model chosen in chat with `/model NAME all` outranks the setting.
doctor-fix-model-down = Check the model's server, its log and the network, then try again.
doctor-fix-poor = Try it in `chancery chat`. If it does the same there, choose another model.
doctor-fix-weak = Name a larger one in `CHANCERY_MODEL`, or send `/model NAME all`.
doctor-fix-split = Lower `CHANCERY_CONTEXT_TOKENS`, choose a smaller model, or close other programs that use the GPU.
doctor-fix-cpu = If the server has a GPU, check its driver (`nvidia-smi`), and start Docker with `--gpus all`. Without one, a small model is quicker.
doctor-window = The window is { $wanted } tokens; the model allows { $own }.
doctor-window-unknown = The window is { $wanted } tokens; the server does not say what the model allows.
doctor-window-over = `CHANCERY_CONTEXT_TOKENS` is { $wanted }, but the model allows only { $own }.
doctor-fix-window = Set `CHANCERY_CONTEXT_TOKENS` to { $own }, or choose a model with a larger window.
doctor-window-loaded = It is loaded with a window of { $loaded } tokens.
doctor-fix-loaded = Let the server, and any proxy before it, take a `num_ctx` of { $wanted }; or set `CHANCERY_CONTEXT_TOKENS` to { $loaded }.
doctor-window-reloaded = The model was loaded with a window of { $loaded } tokens, not { $wanted }, and had to be reloaded.
doctor-fix-reloaded = If another program shares this model, give it a window of { $wanted } too; otherwise they reload it in turn.
