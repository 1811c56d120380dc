command-image = Make pictures
command-look = Ask about a picture
step-look = `look: QUESTION` shows the vision model the pictures that were sent, replied to or just made.
step-image = `image: PROMPT` has the image service make pictures. The last result is added unless the prompt names it.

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

image-not-set-up = No image service is set up. An owner can name one in `CHANCERY_IMAGE_URL`.
image-usage = Say what to draw: `/image a seal with scales and a quill`
image-prompt-long = A picture's description can have up to { $limit } characters.
image-making = Making pictures…
image-made = Made for “{ $prompt }”
image-some-missing = I could not get { $missing } of the { $count } pictures.
image-none-fetched = The image service answered, but I could not get any of its pictures. { $reason }
