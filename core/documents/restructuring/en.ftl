structure-stub =
    { $form ->
        [contract] { "[" }Intentionally omitted]
       *[act] { "[" }Repealed]
    }
structure-unnamed =
    { $kind ->
        [preamble] preamble
        [closing] closing text
       *[other] unnumbered text
    }

structure-not-a-unit = Choose an article, a clause, a chapter or an annex. This text is none of them.
structure-needs-title = Give a title.
structure-needs-text = Give a title or a text for the new provision.
structure-no-number = No number is free at that place, and a text in force is not renumbered. Choose another place.
structure-number-taken = The text is in force and already has { $number }, whose number cannot change. `/set { $number } TEXT` rewords it; `/insert before { $number } TEXT` adds a provision with a number in between.
structure-number-unplaced = I found no place where a new provision would get the number { $number }. Name its neighbour: `/insert after N TEXT`
structure-misread = Placed there, it would change how the text is divided or numbered, so I changed nothing. Check that the wording has no heading of its own, or choose another place.
structure-move-in-force = A text in force keeps its numbers, so nothing in it can be moved. Repeal the provision and insert it at the new place.
structure-move-into-itself = A provision cannot be moved next to itself or inside itself.
structure-move-unlike = An article can be moved only next to an article, a clause next to a clause, and so on.
structure-move-nowhere = It is already there.
structure-last-article = That would leave the document without a single article.
structure-already-repealed = { $section } is already repealed.
structure-no-heading = This text has no heading to put a title in.
structure-same-title = It already has that title.
structure-title-misread = That title would be read as part of the text. Try a shorter one that begins with a capital letter.
structure-in-order = The numbers are already consecutive.

structure-repealed-instead = The text is in force, so the provision is repealed and keeps its number.
structure-cited-repealed = The repealed provision is cited in: { $places }. Those references are unchanged.
structure-cited-blank = References have lost their target and now show { $blank }. Fill them in or remove them: { $places }.
structure-range-gains = The range “{ $wording }” in { $place } now takes in { $sections } too. Check that it should.
structure-range-loses = The range “{ $wording }” in { $place } no longer takes in the former { $sections }.
structure-cannot-follow = “{ $wording }” in { $place } now has a blank. Reword it to cite { $section }.
structure-now-means = “{ $wording }” in { $place } now leads to { $section }. Check that this is what is meant.
structure-caption-differs = The caption in “{ $wording }” in { $place } was not the old title, so I left it. Check it.
structure-contents = I updated the table of contents, but not its page numbers or links.
structure-reads-differently = If this text is exported and imported again, its outline may be read differently.
structure-tail = The words “{ $words }” went with this clause. Check that they do not belong to the whole list.
structure-own-articles = The articles in the new text keep the numbers you typed. Check them against their neighbours.
