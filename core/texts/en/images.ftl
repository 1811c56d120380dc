command-image = Make pictures
command-look = Ask about a picture
step-look = `look: QUESTION` shows the vision model the pictures that were sent, replied to or just made.
step-image = `image: PROMPT` has the image service make pictures. The last result is added unless the prompt names it.

still-doing = { $doing } { $seconds } s so far. `/stop` cancels.
media-too-large = { $name } is over the limit of { $limit } MB.
media-not-fetched = I could not get { $name }: { $cause }.

look-how =
    { $platform ->
        [terminal] Name the picture: `/look PATH QUESTION`
       *[other] Send a picture, with your question as its caption, or reply to one.
    }
picture-question =
    { $count ->
        [1] What is in this picture? Give any names, figures and dates that it shows.
       *[other] What is in these pictures? Give any names, figures and dates that they show.
    }
picture-opening =
    { $count ->
        [1] Opening the picture…
       *[other] Opening the pictures…
    }
picture-part = Of { $count } pictures: { $span }
picture-left-out = _(Picture { $place } is left out. { $reason })_
picture-first-only = _(Only the first page or frame of { $name } was looked at.)_
picture-too-many = I can look at up to { $limit } pictures at a time.
picture-question-long = That is too much text to go with a picture in this model's window. Ask about the picture first, and send the text after it.
picture-retry = That answer was about a picture, which is not stored. Send it again, or ask about the latest one with `/look QUESTION`.
picture-heic = { $name } is in HEIC, which I cannot read. Send it as a photo rather than a file, or save it as JPEG.
picture-unknown = { $name } is not a picture that I can read: JPEG, PNG, WebP, GIF, BMP or TIFF.
picture-damaged = { $name } is damaged or incomplete.
picture-too-large = { $name } has more than { $limit } megapixels.

image-not-set-up = No image service is set up. An owner can name one in `CHANCERY_IMAGE_URL`.
image-usage = Say what to draw: `/image a seal with scales and a quill`
image-prompt-long = A picture's description can have up to { $limit } characters.
image-making = Making pictures…
image-made = Made for “{ $prompt }”
image-some-missing = I could not get { $missing } of the { $count } pictures.
image-none-fetched = The image service answered, but I could not get any of its pictures. { $reason }
image-unreachable = The image service at { $host } cannot be reached: { $cause }.
image-slow = The image service at { $host } did not answer within { $seconds } s. `CHANCERY_IMAGE_SECONDS` sets the limit.
image-error = The image service reported an error: { $said }
image-status = The image service at { $host } answered with HTTP { $status }.
image-empty = The image service at { $host } answered with no pictures.
image-nonsense = The image service at { $host } gave an answer that I cannot read: it should be JSON with `image_urls` or `error`. An owner can check `CHANCERY_IMAGE_URL`.
image-refused = the connection was refused, so it may not be running
image-bad-address = What it gave for a picture is not an http or https address.
