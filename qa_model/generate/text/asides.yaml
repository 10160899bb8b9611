# What brands say around an answer. None of it bears on the answer.
greeting: |
  (hi|hey|hello|hiya) (<person>|there|lovely|friend)(!|,)
  thanks for (reaching out|your message|getting in touch)(!|.)
  (good morning|happy <day>|hey hey)!
  (hi|hey|hello)!
  <person> here(!|.)
signoff: |
  (- |~|^)<person>
  (xx|xoxo|cheers!|thanks!)
  (best|love|warmly|cheers), (<person>|the team)
  have a (great|lovely) (day|weekend)!
  <emoji>
aside: |
  Sorry for the (slow reply|wait|delay), (it's been a mad week|we were at a fair|the inbox exploded).
  No (rush|pressure), (of course|take your time).
  Yes, a real human is typing this.
  Not a silly question at all.
  (Shout|Holler|Message us) if you need anything else.
  Hope that helps!
  Your <relative> (has great taste|is going to be thrilled|sounds like a keeper).
  We get asked that (a lot|about 20 times a day).
  Don't tell the boss I'm answering from the (garden|bus|sofa).
  The (office dog|shop cat|intern) says hello.
  (Excuse|Sorry about) the typos, cold hands.
  We're a team of (3|four|six), so bear with us.
  Thanks for (thinking of us|supporting a small business|the kind words).
  You've made our (day|morning|<day>).
  No, we never get tired of these messages.
  Our newsletter goes out every <day>.
  We've been at this since (1998|2011|2016|2020).
  It's (raining|snowing|boiling) here, so your message is a welcome distraction.
  I had to ask <person>, who knows everything.
  Not going to lie, I had to look that up.
  Tag us in a photo, we love seeing them.
  We're (closed|away) on <day>, but the site never sleeps.
  Oh yes, and happy birthday!
  Sorry, the website is having a moment.
  Can't wait to hear what you think.
  Fresh from the spreadsheet.
  No bots here, just <person> and a biscuit tin.
  Anything else, you know where we are.
  We take (cards|PayPal|Apple Pay) too.
  Yes, we do read every message.
  (Good|Great|Fair) question.
  Apologies, this one slipped into our requests folder.
  Nothing makes us happier than a curious customer.
  It's stocktake day, pray for us.
  Our phone line is open 9 to 5.
  We just hit (10k|50,000) followers and can't quite believe it.
  Don't mind the mess in our stories.
  Congratulations on the (move|new job|wedding)!
  No need to apologise for asking.
  Let us know how you get on.
product_aside: |
  It comes in (4|6|9|12) (colours|finishes|designs).
  (Lasts|It's good for) (about 40 hours|3 months|years|200 uses).
  (Each one|Every batch) takes (3 days|six hours|2 weeks) to make.
  It has a (1|2|5|10)-year (warranty|guarantee).
  Rated 4.(7|8|9) by (300|1,200|over 900) people.
  It's our (number 1|best|second best) seller.
  No (plastic|nasties|gimmicks|batteries), ever.
  Not to brag, but it's won (2|three) awards.
  Sorry in advance, you'll want two.
  Yes, it's as good as it looks.
  Only (5|7|12|a few) left, mind.
  We made (just 200|80|500) this time.
  My <relative> has (three|one in every room|stolen mine).
  Keep it (out of direct sun|somewhere cool|away from toddlers).
  (Cheaper than therapy|Your wallet will forgive you|Less than a night out).
  It's (100%|80%|mostly) (recycled|natural|handmade).
  It makes a (brilliant|lovely|very smug) gift.
  A little goes a long way.
  Don't say we didn't warn you.
  It sold out (twice|3 times|in 48 hours) last year.
  We tested (14|37|over 50) prototypes to get here.
  No assembly, no fuss.
  You won't regret it.
  It's not for everyone, but its fans are loyal.
  The photos don't do it justice.
  Comes in a (gift|recyclable|rather nice) box.
  I use mine (every day|twice a week|far too much).
  Made (20 miles|ten minutes) from our door.
  Read the little card before you start.
  (Start slow|Go gently), it's stronger than it looks.
  <person> designed it on a napkin.
  Returns are open for (14|30|60) days.
  It's (vegan|dishwasher safe|beginner friendly), too.
  Suits ages (3|8|12) and up.
  No two are quite alike.
  We can't keep it on the shelves.
  Fair warning: people will ask where you got it.
  The next batch lands in <month>.
  It survived our founder's (twins|puppy|commute).
  Same recipe for (12|25) years, and no plans to change it.
  Bragging rights included.
  We can pop a note in if it's a present.
  Honestly my favourite thing we make.
  Sorry, we can't stop you buying more.
  Not bad for something that outlives most houseplants.
service_aside: |
  Everything goes in (plastic-free|recycled|compostable) packaging.
  We wrap it all like it's going to the moon.
  No carrier pigeons were harmed.
  Our postie, <person>, is a legend.
  Logistics is not the glamorous part of the job.
  Sorry, geography was never my subject.
  We pack (about 300|hundreds of) boxes a week.
  Double-check your address, autofill is a menace.
  Yes, the box is recyclable.
  No invoices go in gift parcels.
  The paperwork would make you weep.
  Our warehouse is really just a (barn|garage|big shed).
  We have a map on the wall with (43|lots of) pins in it.
  Teleportation is still in testing.
  Returns are open for (14|30|60) days.
  The newsletter always hears news first.
  Bubble wrap not included, we use paper.
  The cat inspects every box.
  We've never been, but it looks beautiful.
  I've just checked with the (warehouse|packing room).
  Don't ask how much tape we get through.
  <person> runs that side of things and never sleeps.
