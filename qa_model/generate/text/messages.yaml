# What customers write. Labelled: a (or both) the product, v the variant, p the destination,
# h or k the shop or town. Other letters are distractors.
ask_product: |
  <ta> (is|are) (what|how much) (these days|exactly|now)
  (wat|wot|whts|wht is) <ta> (cost|sell at|go for)
  (hw much|howmuch|how muc|hm) (4|is|r) <ta>
  {a} (prc|pric|£|$$|€|cost pls|price thx|how much pls|how much is that)
  (if you could|would you) (give me|send over|share) (a|the) (price|cost) (for|of) <ta>(, that would be great|)
  (does anyone know|do you happen to know|mind telling me) what <ta> (costs|sells at|comes to)
  <hm> is <ta>
  <hm> is <ta> (please|pls|now|these days|at the moment|rn|again|going for|in total|over there)
  <hm> (for|4) <ta>
  <hm> does <ta> (cost|go for|sell for|run|retail for)
  <hm> (are|r) (the|your) {a}
  how much (are|r) (you|u) (charging|asking|selling) for <ta>
  how much would <ta> (be|cost|set me back|cost me|come to)
  how much do (you|u|you guys) (charge|want) for <ta>
  what's the (price|cost) (of|for|on) <ta>
  what is the (current |going |)price (of|for) <ta>
  what does <ta> (cost|go for|come to)
  {a} (price|cost|pricing|how much|hm|pp|$|price pls|price please)
  (price|cost|pp|pricing|price check) (of|for|on|) <ta>
  <ta>(,| -|...|) (how much|how much is it|what's the price|what's it cost|how dear)
  what's the damage (for|on) <ta>
  how (dear|expensive|pricey|spendy) is <ta>
  (can|could) (you|u) (tell me|lmk|let me know|send me|confirm) (the price of|how much for) <ta>
  (can|could|may) I (get|have|ask|know) (a|the) price (on|for|of) <ta>
  hmu with (the|a) price (for|on) <ta>
  (just |)wondering (how much|what) <ta> (is|costs|would be)
  I'd (like|love) to know (how much|what) <ta> (is|costs)
  (I'm |)(interested in|after|looking at|eyeing up|obsessed with|thinking about) <ta>(,|.|) (how much|what's the price|how much is it|price)
  is <ta> (expensive|pricey|on sale|still the same price|affordable)
  what (am I|are we) looking at for <ta>
  what would I (pay|be paying|need to spend) for <ta>
  any idea what <ta> (costs|goes for|is priced at)
  (can't|cannot|couldn't) (find|see) (a|the) price (for|of) <ta> (anywhere|on the site|)
  do you (still |)(have|sell|do|make) <ta> and (how much is it|what does it cost|for how much)
  I (need|want) <ta>(,|.|!|) how much
  how many (dollars|pounds|euros|bucks) (is|for) <ta>
  what are you selling <ta> (for|at)
  <ta> (is|costs) how much
  remind me what <ta> costs
  (quote|rate|rrp|retail price) for <ta>
  tell me (about|the price of) <ta> (pls|please|)
  what's <ta> (cost|going for|worth|priced at|selling for)
  has <ta> gone up(,|) what is it now
  how much to (buy|get|order) <ta>
  how much is <ta> (from|in) your (last post|story|reel|video|ad|newsletter)
  how much is <ta> (for my <relative>|as a gift|on its own|if I order today|without the box)
  need a price on <ta> (asap|when you get a sec|before payday)
  about <ta>(,|:|) what does it cost
ask_variant: |
  (just|only) (want|need|after) <av>(,|) not the {z}(,|.|) (price|how much)
  <av> (is|costs) (what|how much)
  <hm> is <av>
  <hm> (is|for) <av> (please|pls|now|)
  what's the (price|cost) (of|for|on) <av>
  <av> (price|how much|cost|hm|pp|$)
  (price|cost|pp) (of|for|on|) <av>
  (what|how much) does <av> (cost|go for|come to)
  how much would <av> (be|cost|set me back)
  (can|could) (you|u) (tell me|lmk) (what|how much) <av> (is|costs)
  <hm> is <ta> if I (get|go for|want|take) the {v}( one|)
  (love|I want|looking at|interested in) <ta>(,|.|!) how much (is|for) the {v}( one|)
  <ta>(,| -|) the {v} (one|version|option)(,|) how much
  does <ta> come in (a |){v} and how much (is it|would that be)
  do you (do|have|sell) <av>(,|?|) (price|how much)
  what's the damage (for|on) <av>
  (just |)wondering what <av> costs
  I (have|bought|got) the {z} (already|last time)(,|.|) how much is <av>
  how much is <ta>(?|,|) {v} (please|pls|ideally|if you have it)
  not the {z}(,|) how much is <av>
  (I'm after|I need|I'd like) <av>(,|.|) (what's the price|how much is that|what do you charge)
  how dear is <av>
  for <ta> what's the {v} (cost|going for|priced at)
  (and|what about|how about) <av>
ask_story: |
  <story> (and|so|but) <story>(,|.|) (anyway |so |)<ask_product>(,|.|) <story>
  <ask_product>(,|) (because|cos|as|since) <story>( and <story>|)
  my <relative> (asked for|keeps hinting at|has been going on about|put) <ta>( on a wish list|) (and|so) (I need to know|I'd better ask|I'm wondering) (what it costs|the price|how much it is)
  <story> (and|but then) I (came across|found|got shown|remembered) <ta> (and|so) (now |)(I have to know|I'm curious about|what's) the (price|cost)
  (the|a) (guy|lady|kid|couple) (next door|at the gym|in the queue|at work) had one and (told me it's|said it was|called it) <ta>(,|.|) how much( is it| are they|)
  {a}(,|) (I think it's called|if I've got the name right|or whatever it's called)(,|.|?) (price|how much)
  I (already have|own|bought|love|swear by) the {x}(,|.| and) (how much is|what's the price of|now I want a price for) <ta>
  my <relative> (has|got|recommended|keeps stealing my|won't shut up about) <ta>(.|,|!) how much (is it|does it cost|are they|is one)
  (saw|spotted|just saw|noticed) <ta> (on tiktok|in your story|at a friend's|at the market|in a magazine|in {o})(.|,| and I need it.) (how much is it|what does it cost|price)
  <hm> is <ta>(?|,|.) I (already have|bought|loved|have had) the {x} (last year|for ages|and love it|)
  the {x} (was a hit|is brilliant|changed my life|arrived today)(!|.|,) (what does <ta> cost|how much for <ta>|how much is <ta>)
  (is|would) <ta> (good|ok|suitable|any good) for (beginners|a gift|my <relative>|everyday use)(?|,|) (and |also |)how much is it
  (ran out of|lost|wore out|gave away|finally finished) my {a}(,|.| and) (how much is a new one|what's it cost now|how much to replace it)
  got the {x} for (christmas|my birthday|my <relative>) and now I want <ta>(,|.|) how much( is it|)
  thinking of (swapping|upgrading from|replacing) my {x}(,|.) what does <ta> (cost|go for)
  <ta> looks (amazing|so good|unreal|perfect|lovely)(!|.|,|) (how much is it|what's the price|how much|dare I ask the price)
  been (saving up for|dreaming about|hunting for) <ta> (for months|since <month>|all year)(.|,) what's it (cost|going for)
  not the {x}(,|) I mean <ta>(,|.|) how much
  I tried <ta> (at my <relative>'s|on holiday in {o}|at a fair) and (loved it|can't stop thinking about it)(.|,) how much (do you charge|is it)
  would <ta> go with the {x} I (have|bought)(?|,) and what's the price
  I need (2|two|3|a couple) of the {a} for (a wedding|work|the weekend)(,|.) how much are they
  is <ta> back (in stock|yet)(?|,|) (if so|and) how much
ask_two: |
  how much (are|is|for) [both:{a} (and|&|plus|+) {b}]
  (cost|price|total) (for|of) (a|the) [both:{a} (plus|+|and) (a|the) {b}]
  how much (are|is|for) the [both:{a} (and|&|and the|and the|+) {b}]
  (price|prices|cost) (of|for|on) (the |)[both:{a} and (the |){b}]
  what do the [both:{a} and (the |){b}] (cost|go for)
  [both:{a} (and|&) {b}] (prices|how much|price pls)
  (can|could) I get prices (for|on) the [both:{a} and (the |){b}]
  (I want|interested in|torn between) the [both:{a} and the {b}](,|.) how much are they
  what are you charging for the [both:{a} and the {b}]
ask_follow_up: |
  (and|&|ok and|cool and|thanks and) <ta>
  {a}
  the {a}( one| please| pls|)
  (what|how) about <ta>
  (no|sorry|oops|nah)(,|) I (meant|mean) <ta>
  (it's|its called|I think it's|it was) <ta>
  (wbu|same for|also|same question for|now do) <ta>
  <ta> (too|as well|then|instead|please)
  (oh|ah|yeah|yes) <ta>
  I was asking about <ta>
  the one called {a}
  and (for|how much for) <ta>
ask_unnamed: |
  <hm> is (this|it|that|this one|that one)
  (price|pp|hm|$|cost|how much|price please|prices|££|price pls)
  what's the (price|damage|cost)( on this| of that one| for it|)
  <hm> (are|for) (these|those|they)
  (what|how much) does (it|this|that one) cost
  (love|need|want|obsessed with) (this|these|it)(!|,|) how much
  how much is the one (in|from) (your story|the video|the photo|your last post)
  how (dear|expensive) is (it|that)
  (can|could) (you|u) (tell me|send me|dm me) the price
  hmu with (the|a) price
  how much (would it be|do you charge|is it going for|for one)
  is it (expensive|on sale|pricey)
  what do (they|these|those) go for
  how much for the one on the (left|right|table)
  I'd like to know (the price|how much it is)
ask_variant_only: |
  (and|what about|how about|and for) the {v}( one|)
  <hm> (is|for) the {v}( one| size| version|)
  {v}( please| pls| one|)
  the {v}( one|)
  (no|sorry)(,|) I meant the {v}( one|)
  (and |)in {v}
  (price|cost) (of|for) (the|a) {v}
  do you do (it in|a) {v}(,|) how much
  is the {v} (the same price|cheaper|more)
  not the {z}(,|) the {v}
  what if I (get|go for|want) the {v}
ask_product_shipping: |
  (do|can|will) you <ship> <ta> to {p}
  how much (is it |)to <ship> <ta> to {p}
  <hm> is <shipping> (on|for) <ta>
  can I get <ta> (delivered|shipped|sent) to {p}
  how long would <ta> take to (arrive|get here|get to {p}|reach {p})
  does <ta> (ship free|come with free <shipping>|ship to {p})
  how much is <ta> and (do you <ship>|what's <shipping>) to {p}
  I'm in {p}(,|.|) can I order <ta>
  <shipping> (cost |time |)for <av> to {p}
  (I want|I'd love) <ta> but I live in {p}(,|.|) (do you <ship> here|is that ok)
  what's <ta> cost and how long is <shipping>
ask_ships: |
  do (you|u|you guys|y'all) <ship> to {p}
  (can|could|will|would) you <ship> (it |an order |a parcel |)to {p}
  (shipping|delivery|ship|deliver) to {p}
  is <shipping> (available|possible|an option) (to|in|for) {p}
  (I'm|I live|we're|I'm based|living) in {p}(,|.|) (do you <ship> here|can I order|do you deliver|can you send to me|any chance)
  {p} here(!|,|.) (do you <ship> to us|can I order|do you come this far)
  any chance (you <ship>|of <shipping>|of getting one sent) to {p}
  can I (order|buy) (from|if I'm in|if I live in) {p}
  are you (shipping|delivering|posting) to {p} (yet|now|again|at the moment|these days|)
  do you (cover|do|serve|reach) {p}
  is {p} (on your list|covered|somewhere you <ship>|included in your delivery area)
  (please|pls) (tell me|say) you <ship> to {p}
  do (your parcels|orders) go to {p}
  (checkout|the site) (won't show|doesn't list) {p}(,|.|) do you <ship> there
  (just moved|moving|relocating) to {p}(,|.|) can I still order
  would love one in {p}(,|) possible
  when will you <ship> to {p}
  do you do {p} (orders|deliveries|shipping)
  (wondering|not sure) if you <ship> (out |over |all the way |)to {p}
  able to get it (sent|delivered|shipped) to {p}
ask_cost: |
  <hm> is <shipping> to {p}
  <hm> (is it |)to <ship> to {p}
  (what's|what is) (the |)<shipping> (cost |fee |rate |charge |)(to|for) {p}
  <shipping> (cost|price|fee|rates) (to|for) {p}
  what do you charge (to <ship>|for <shipping>) to {p}
  (I'm|I live) in {p}(,|.|) (how much is|what's) <shipping>
  {p} <shipping> (cost|price|how much)
  (p&p|postage|s&h|freight) to {p}
  what would <shipping> (be|come to|set me back) to {p}
  how (dear|expensive) is it to get it to {p}
  cost of (sending|posting) (one|a box|an order) to {p}
ask_time: |
  how long (does|will|would) (<shipping>|it) take to {p}
  how long (to|for|until it gets to|to get to) {p}
  <shipping> (time|times|estimate) (to|for) {p}
  how (fast|quick|quickly|soon) (can you get it|do you <ship>|is <shipping>) to {p}
  (I'm|I live) in {p}(,|.|) how long (does it take|is the wait|till it arrives)
  how many days (to|for <shipping> to) {p}
  (eta|turnaround|transit time) (to|for) {p}
  when would (it|an order) (arrive in|reach|land in) {p}
ask_free: |
  (do you do|is there|any) free <shipping> to {p}
  how much (do I need to|must I|do I have to) spend for free <shipping> to {p}
  free <shipping> (minimum|threshold) (for|to|in) {p}
  is <shipping> (ever |)free (to|in|for) {p}
  (I'm in|ordering from) {p}(,|) (when is <shipping> free|do I get free <shipping>)
ask_fast: |
  <hm> is {s} <shipping>( to {p}|)
  what's {s} (cost|<shipping> cost)( to {p}|)
  {s} <shipping> (price|cost)( to {p}|)
  what do you charge for {s}( to {p}|)
  do you (do|offer|have) {s} <shipping>( to {p}|)
  (can I get|is there) {s}( to {p}|)
ask_place_story: |
  I'm (in|from|based in) {o} but (it's for|it's going to|I want to send it to) my <relative> in {p}(,|.|) (can you do that|do you <ship> there|how much is <shipping>)
  (found you|saw your stuff|tried these|bought one) (on holiday|on a trip|while working) in {o}(,|.|!) do you <ship> to {p}
  my <relative> (lives|is studying|just moved) (over |out |)in {p}(,|.|) (can you <ship> there|how long would it take|what's <shipping>)
  (moving|just moved|we moved) from {o} to {p}(,|.|) (do you <ship> there|can I still order)
  I know you <ship> to {o}(,|) (but |)(what about|how about|do you do) {p}
  do you <ship> to {p}(?|,) I'm (originally from|currently visiting|writing from) {o}
  (you're|are you) based in {o}( right|)(,|?) (can you <ship>|how much to <ship>|how long) to {p}
  (used to order when I lived|I used to live) in {o}(,|.) now I'm in {p}(,|.) (still ok|do you <ship> here)
  can you <ship> to us(?|,) we're in {p}
  sending a gift to {p} from {o}(,|.|) (how much is <shipping>|is that possible)
  not {o}(,|) I need it (sent|delivered) to {p}
  do you <ship> [p:(internationally|worldwide|overseas|abroad)]
ask_place_follow_up: |
  (and|ok and|also) (to|for|) {p}
  {p}( please| pls|)
  (what|how) about (to |){p}
  (I'm|we're|I live|it's) in {p}
  (no|sorry)(,|) I meant {p}
  (to|it's going to|it'd be to) {p}
  same (for|question for) {p}
ask_shipping_general: |
  <ask_cost_general>
  <ask_time_general>
  <ask_free_general>
  (do|can) you <ship> to (us|me|my house|my work|my area|our office)( here|)
  (where|which countries|how far) do you <ship>( to|)
  (do you <ship>|do you do delivery|can it be delivered)
  (found you|saw these|tried one) (on holiday|on a trip) in {o}(,|.) (how much is <shipping>|how long is <shipping>)
  (how much|how long) (is|for) {s} <shipping>
  (can|could) you <ship> (it |one |)to my <relative>
  are you based in {o}(?|,) and what's <shipping>
  how much to <ship> to us
  (and|what about) (<shipping>|{s}|{s} <shipping>)
ask_cost_general: |
  <hm> is <shipping>
  (what's|what is) (the|your) <shipping> (cost|fee|rate|charge)
  <shipping> (cost|price|fee)
  what do you charge for <shipping>
  how much (extra |more |)(for <shipping>|to get it delivered|to post)
  do I (have to |)pay for <shipping>
  (p&p|postage|how much is p&p)
ask_time_general: |
  how long (does|will) <shipping> take
  how long (is|for) <shipping>
  how (fast|quickly|soon) (do orders arrive|would it get here|do you deliver)
  <shipping> (time|times)
  if I order (today|now) when would it (come|arrive)
  how many days (does it take|till it arrives)
ask_free_general: |
  (do you do|is there|do you offer|any) free <shipping>
  how much (do I need to|do I have to) spend (for|to get) free <shipping>
  (what's the |)free <shipping> (minimum|threshold)
  (when|at what point) is <shipping> free
  min (spend|order) for free <shipping>
ask_shop: |
  (are you|is your stuff|are your products) (sold|stocked|available|carried) (in|at) ({h}|{k})
  (can|could) I (buy|get|find|pick up) (you|these|it|your things) (in|at) ({h}|{h}|{k})
  (does|do) {h} (sell|stock|carry|have) (you|your stuff|these|them)
  (any|do you have any|are there) (stockists|shops|stores|retailers) (in|near|around) {k}
  (are you|r u) (still |)(in|at) {h}( yet| now|)
  (I'm|I live|I'll be) in {k}(,|.|) (anywhere I can buy in person|who stocks you|any shops nearby)
  (where can I buy|who sells|anywhere selling) (these|you|your stuff) in {k}
  do you sell (through|at|in|via) {h}
  (heard|my <relative> says|thought) you were (in|at) {h}(,|) (is that right|true)
  is <ta> (sold|stocked|available) (at|in) {h}
  (heading|going|popping) to {h} (later|tomorrow|on <day>)(,|) will they have (you|it|these)
  {k} (stockists|stores|shops)
  do you have a (shop|store|stockist) in {k}
  (couldn't|can't) (find|see) you (in|at) {h}(,|.) do they stock you
ask_shop_follow_up: |
  (and|what about|how about|or) ({h}|{k})
  ({h}|{k})
  (and|what about) (in|at) ({h}|{k})
  (no|sorry) I meant ({h}|{k})
  (I'm near|somewhere in|closest to me is) {k}
  not {i}(,|) {h}
ask_shop_general: |
  where can I buy (in person|these|your stuff|offline|it in a shop)
  (are you|is it) (in|sold in) (any |)(shops|stores)
  do you have (stockists|a shop|a physical store|any retailers)
  (any|is there a) (shop|store|stockist) near (me|us|here)
  who (stocks|sells|carries) (you|your products|<ta>)
  (are you |is it |)online only
  can I (see|try) (it|them|<ta>) in (person|a store)
chat: |
  (thanks|thank you|cheers|ta)( so much| a lot| for the help|)
  (love|adore) your (page|stuff|feed|videos|work)
  (ok|okay|cool|great|perfect|got it|lol|nice one|yes please|no thanks|hmm)
  (are you|is this) (a bot|a real person|open today|hiring)
  (what are|what's) your (opening hours|returns policy|email)
  (greetings|hello|sending love) from my holiday in {o}
  (happy|merry) (friday|new year|holidays|birthday)
  I'll (think about it|order tonight|ask my <relative>|wait for payday)
  (where is|any news on) my (order|parcel|refund)
  (I have|can I ask) a question
  do you (do collabs|take paypal|gift wrap|have a discount code)
  how much (do I love you guys|longer is the giveaway open|notice do you need)
  what about (it|that|tomorrow|you)
opener: |
  (hi|hey|hello|hiya|heya|yo|hii)(!|,||)
  (hi|hey|hello) (there|guys|team|folks|all|again)(!|,|)
  (good |)(morning|evening|afternoon)(!|,|)
  (quick|random|silly|one more) (q|question)(,|:| -|)
  sorry (to bother you|if this is obvious|me again)(,| but|)
  (omg|ooh|ok so|um|btw|so|wait)
  <emoji>
  (g'day|howdy|kia ora|ello)
  hope you're (well|having a good day)(!|,|.)
closer: |
  (thanks|thx|ty|cheers|tia|ta|thank you)(!|)
  <emoji>
  <emoji><emoji>
  (pls|please|plz)
  (lol|haha|xx|lmk)
  (no rush|asking for a friend|just curious)
  thanks in advance
  - <person>
story: |
  it's (for|a present for|a surprise for) my <relative>
  my <relative>'s birthday is (on <day>|next week|in <month>)
  (been following|I've followed) you for (ages|years|2 years|a while)
  your (site|website|link) (won't load|keeps crashing|is down) (for me|on my phone|)
  (just got paid|payday is <day>|I'm on a budget|trying to be good this month)
  (found|saw) you on (tiktok|instagram|pinterest|a podcast)
  (first time ordering|new customer here|long time fan)
  we (just moved house|have a new baby|are getting married in <month>|are redoing the kitchen)
  my <relative> (sent me your page|told me about you|says you're the best)
  (I'm|currently) (on the bus|at work|up at 3am|meant to be studying)
  (love|obsessed with) (what you do|your page|the new photos)
  (trying|need) to (sort|finish) my (christmas|holiday|wedding) (list|shopping)
  I (never|don't usually) (message brands|buy online|do this)
  I have (3 kids|two dogs|no self control|a party coming up)
  couldn't (find|see) it (on the site|in the faq|anywhere)
  (treating myself|it's been a long week|I deserve a treat)
