"""The words of a question that say nothing about its subject."""

from knowledge.words import correct, words

_ORDINARY = """
    about actual actually address again also am any anyone approx are around arrive as ask asking
    at atm available average back basic be because been before btw but buy by can charge charging
    checkout cheers come cost costing could curious currently d damage days dear deliver delivery
    did dm do does domestic door each estimated exact exactly expected extra fast find flat free
    from get getting give go goes going gonna good got guys has have he hello help her here hey hi
    his hiya hm hmu home house how howmuch hw i id if ill im info is it item its ive just kindly
    know let like lmk lol long looking many may mch me mean meant mine minimum mo moment much my
    need new no normally not now nowadays offer oh ok okay on or order out over pay please pls plz
    post postage pp price priced pricing product question quick r rate really remind retail right
    rn roughly rrp run s say see sell selling set she ship shipping should so some sorry spend
    still take tell than thank thanks that thats them then there these they thing this those thx
    tia time to today too total ty typical u um up us usual usually wanna want was wat we well were
    what whats when which will wondering work wot would x xx xxx ya yall yeah yes yet yo you
    babe bro bud dude folks hun mate pal wondered ye yous ah aw cool hmm oof ooh ouch wow yikes
"""
ORDINARY = frozenset(words(_ORDINARY))


def unusual_words(text: str) -> list[str]:
    return [word for word in words(text) if correct(word, ORDINARY) not in ORDINARY]
