# Exchanges about prices. `end` and `cue` label an offer, `if` and `if+` a condition.
any_price_question: |
  (<ask_product>|<ask_product>|<ask_variant>|<ask_unnamed>)
  (<ask_product>|<ask_story>|<ask_variant>|<ask_variant>|<ask_unnamed>)
  (<ask_product>|<ask_variant>|<ask_unnamed>(?|) <ask_follow_up>|<ask_product>(?|) <ask_variant_only>|<ask_variant_only>)
  (<ask_product>|<ask_story>|<ask_variant>|<ask_unnamed>)
price_single: |
  <any_price_question> => <bare_price>
  <any_price_question> => (<bare_price>|<bare_price>|<bare_price>|<named_price>)
  (<any_price_question>|<ask_unnamed>) => <bare_price>
bare_price: |
  <its> {$av} (whichever colour you pick|in any finish|for all designs|across the range)
  {$av}(,|:) (complete with|and that includes|including) (the case|a manual|two spares|the stand)
  <its> {$av}
  {$av}
  (just|only|a mere) {$av}
  (sure|of course|absolutely|hi|good question|no problem)(!|,) <its> {$av}
  the price is {$av}
  (you're|you'd be) looking at {$av}
  it (goes for|retails at|sells for|comes to|comes in at) {$av}
  that'll (be|set you back|run you) {$av}
  we (sell it for|charge|ask|have it at|list it at) {$av}
  {$av} (on the site|online|on our website|at the moment|right now|as always)
  {$av}(,| and) (worth every penny|it lasts for ages|it's in stock|ready to go|no catch)
  yours for {$av}
  (currently|right now it's|at the moment it's) {$av}
  (great|good|lovely|excellent) (choice|pick|taste)(!|,) <its> {$av}
  it's (in stock|back|available|live on the site) (at|for) {$av}
  (price|cost|rrp)(:| is) {$av}
  the damage is {$av}
  you can (grab|get|have|order) (it|one) for {$av}
  (still|it's still) {$av}
  (not much|not as much as you'd think|less than you fear|no need to sit down)(,|:|!) {$av}
  {$av} and it's all yours
  (drumroll|ready|brace yourself)... {$av}
  I've (just |)checked and <its> {$av}
  (yes|yep), (we have it|in stock), {$av}
  one of those (is|costs|will be) {$av}
  that beauty is {$av}
  {$av} (gets you one|will do it|is the price|to you and everyone else)
  <its> {$av}, (see|order at|details at) <link>
  <its> {$av} and (comes in 12 colours|lasts about 40 hours|has a 2 year warranty|comes with 3 extras|weighs next to nothing|ships in a box of its own)
  it (comes in 6 shades|takes 3 days to make|has 400 five-star reviews|is made by a team of 4) and costs {$av}
  <product_aside> <its> {$av}
  we've priced it at {$av}
  it's (listed|priced|marked) at {$av}
  (oh|ooh|ah) that one! {$av}
  (happy to help|thanks for asking|glad you asked), <its> {$av}
  sorry for the (wait|slow reply), <its> {$av}
  all in all {$av}
  (same as ever|no change|no surprises), {$av}
  for that you'd pay {$av}
  comes to {$av}
named_price: |
  <ba> <is> {$av}
  <ba> <is> {$av} (at the moment|on our site|right now|and in stock)
  (it's|that's) {$av} for <ba>
  {$av} for <ba>
  {a}(:| -| =) {$av}
  we (sell|do|have) <ba> (for|at) {$av}
  you can (get|grab|pick up) <ba> for {$av}
  the price (of|for) <ba> is {$av}
  <ba>(?|!) <its> {$av}
  <ba> is (a favourite|our bestseller|lovely|back in stock)(!|.|,) <its> {$av}
  <av> <is> {$av}
  {$av} (for|gets you|buys you) <av>
  <ba> <is> {$av} (for|in) the {v}
  <ba>, (our pride and joy|which we make by hand|new this year|the one everyone asks about), <is> {$av}
  (ah|ooh|yes), <ba>! <product_aside> <its> {$av}
price_named: |
  (<ask_product>|<ask_variant>) => {$av} (for|buys) (the|a|) {v}
  (is|has) (the|your) (new |winter |seasonal |){n} (out|landed|back|launched)( yet|) => (it is|yes|at last|just in)(!|.) <ba>(,| <is>) {$a}
  do you (do|sell|have|make) (a|any|anything like a) {n} => (we do|yes|funny you ask)(,|!|.) <ba>(, and it's| <is>|, at) {$a}
  (<hm> is|price for) the {n} (you posted|for beginners|everyone has) => <ba> <is> {$a}
  <any_price_question> => <named_price>
  (<ask_unnamed>|<ask_product>|<ask_variant>) => <named_price>
  <described> => (that's|that'll be|you mean|sounds like|that would be|you've spotted) <ba>(!|,|.) (<its> |){$a}
  <described> => <ba> <is> {$a}
  <described> => (that's|I think that's) <ba>(, which <is>| and it's| at) {$a}
  <described> => (it's called|we call it|its name is) {a}(.|,) <its> {$a}
  (<hm> is|price of|what's the price of) (the|your|that) {n} => (<ba> <is> {$a}|that's <ba>, {$a}|{$a} for <ba>)
  (what's your (cheapest|best|most popular) {n}|what do you recommend for my <relative>) => (try|go for|I'd say|most people pick) <ba>(, it's| at|,) {$a}
  <ask_product> => the {v} (one |)<is> {$av}
  <ask_product> => <its> {$av} for (the|a) {v}
  <ask_unnamed> => the {v} (one |version |)<is> {$av}
  <ask_story> => <named_price>
  I (love|have) the {x}, (what else is good|anything similar) => you'd (love|like) <ba>, <its> {$a}
  <ask_product> => <ba> <is> {$a} and (goes well with|pairs nicely with|is sturdier than|outsells) the {x}
described: |
  <hm> is the (green|shiny|round|stripy|cute|tall) (thing|one) in your (reel|story|post|video)
  what's the (thing|one) (on the left|she's holding|in the background|in the second pic) and how much
  price (of|for) the one (with the stars|from the ad|everyone's posting|you showed yesterday)
  (forgot|can't remember) the name but (it was in your story|it had a fox on it), how much
  how much is (your bestseller|the new one|the one that sold out)
  <ask_unnamed>
price_products: |
  <ask_two> => (the |){a} <is> {$a}(,| and|.|;| while) (the |){b} (<is> |){$b}
  <ask_two> => {$a} for the {a}(,| and|, and) {$b} for the {b}
  <ask_two> => the {b} <is> {$b}(,| and|.) the {a} <is> {$a}
  <ask_two> => {a}(:| -|) {$a}(,|.| /) {b}(:| -|) {$b}
  <ask_two> => {$a} and {$b}( respectively|, in that order)
  <ask_two> => <ba> <is> {$a}. <product_aside> The {b} <is> {$b}
  <ask_product> => <ba> <is> {$a}(, or there's|. We also do|. If you want more, there's|, or try) the {b} (at|for) {$b}
  <ask_product> => <its> {$a}(,|.| and) the {b} <is> {$b}
  <ask_product> => <its> {$a}, or {$b} (for|if you go for|if you'd prefer) the {b}
  <ask_product> => (don't mix it up with|not to be confused with) the {b}, which is {$b}. <ba> <is> {$a}
  <ask_product> => we have two: the {a} (at|for) {$a} and the {b} (at|for) {$b}
  (price list|what are your prices|what do you sell|prices) => {a} {$a}, {b} {$b}(,| and) {c} {$c}(, {d} {$d}|)
  (how much is everything|prices for the stuff in the pic|<ask_unnamed>) => the {a} <is> {$a}, the {b} {$b} and the {c} {$c}
  (what's in the range|gift ideas|can I get some prices) => {$a} for the {a}, {$b} for the {b}(,| and) {$c} for the {c}( and {$d} for the {d}|)
  what's the difference between the {a} and the {b} => the {a} «{$a}» is (lighter|simpler|our original), the {b} «{$b}» is (tougher|newer|fancier)
  (which is cheaper,|price on) {a} or {b} => the {a} is {$a} (versus|against|compared with) {$b} for the {b}
  <ask_two> => the {v} {a} <is> {$av} and the {w} {b} <is> {$bw}
  <ask_variant> => <av> <is> {$av}(,|.) the {b} <is> {$b}
  <ask_two> => <ba> <is> {$a} «{v}: {$av}» and the {b} <is> {$b}
  how much are the {a} and the {x} => the {a} <is> {$a}(, I'll have to check the other|. The {x} is sold out|. No price yet for the {x})
price_variants: |
  <variants_question> => the {v} <is> {$av}(,| and|.|;) the {w} (<is> |){$aw}
  <variants_question> => {$av} for (the |){v}(,| and| or) {$aw} for (the |){w}
  <variants_question> => {w} (is |){$aw}, {v} (is |){$av}
  <variants_question> => <ba> <is> {$av} (for|in) (the |){v}(,| and| or) {$aw} (for|in) (the |){w}
  <variants_question> => {u}(:|) {$au}(,| /) {v}(:|) {$av}(,| /) {w}(:|) {$aw}
  <variants_question> => {$au} for the {u}, {$av} for the {v} and {$aw} for the {w}
  <variants_question> => <ba> comes in {v} «{$av}» (and|or) {w} «{$aw}»
  <variants_question> => {$aw} «{w}» or {$av} «{v}»
  <variants_question> => (depends which|two options|there are a couple)(!|:|,) {v} (at|for) {$av}, {w} (at|for) {$aw}
  <variants_question> => the {w} {a} <is> {$aw}(,| and| while) the {v} (one |)<is> {$av}
  <variants_question> => the {v} <is> {$av}. <product_aside> The {w} <is> {$aw}
  <variants_question> => {a}: {u} {$au}, {v} {$av}, {w} {$aw}, {y} {$ay}
  <ask_variant> => <its> {$av}(, or|. It's| and) {$aw} for the {w}
  <ask_variant> => {$av}(.|!|,) (the|we also do a) {w} (is|at) {$aw}( if that suits you better|)
  <ask_product> => <its> {$a}(, or|, and) {$aw} (for|in) the {w}
  <ask_product> => <ba> <is> {$a}(.|, and) (there's also a|we do a|you can get the) {w} (for|at) {$aw}
  <ask_product> => <ba> <is> {$a} «the {w} is {$aw}»
  <ask_product> => the [y:<regular>] (one |)<is> {$ay} and the [w:(mini|refill|jumbo|travel size|XL|sample)] <is> {$aw}
  how much is <ta> in {v} and {w} => {$av} and {$aw}( respectively|)
variants_question: |
  (<ask_product>|<ask_variant>)
  (<ask_product>|<ask_product>|<ask_unnamed>|<ask_variant>)
  what (sizes|options|versions) does <ta> come in and how much
  (<ask_product>|<ask_story>)
price_instead: |
  <ask_missing> => (we don't make|we no longer sell|we've retired|we're out of) the {x}(, but|. However,|, though) <ba> <is> {$a}
  <ask_missing> => (that one's|it's|the {x} is) (gone|discontinued|sold out|no more), <sorry>. (The closest is|Try|It was replaced by) <ba>(,| at|, which is) {$a}
  <ask_missing> => (no|there's no) {x} (any more|here|these days), but (we have|there's|you might like) <ba> (at|for) {$a}
  <ask_missing> => <ba> (replaced it|took its place|is the new version) and <is> {$a}
  <ask_missing> => (do you mean|I think you mean|we only have) <ba>(?|.) <its> {$a}
  <ask_missing> => it was {old} before we (dropped|retired) it. <ba> <is> {$a}
  <ask_missing_variant> => no {z}, <sorry>(,|.) the [y:<regular>] (one |)<is> {$ay}
  <ask_missing_variant> => we don't (do|make|have) (a|the) {z}(, only|, just|. There's) the {v} (at|for) {$av}
  <ask_missing_variant> => (the {z} is|that one's) (sold out|gone|discontinued)(, but|.) the {v} <is> {$av}
  <ask_missing_variant> => it only comes in {v}(,|, which is|. It's) {$av}
  <ask_missing_variant> => (there's only one size|we only make one version|no {z} yet), <sorry>. <ba> <is> {$a}
  <ask_missing_variant> => <ba> <is> {$a}, but (there's no|we don't do a|we've never made a) {z}
  <ask_missing_variant> => {$av} for the {v}. The {z} (isn't out yet|is coming in <month>|has no price yet)
ask_missing: |
  <hm> is the {x}
  (price of|what's the price of|cost of) (the|your) {x}
  do you (still |)(have|sell|make) the {x}(,|?|) how much
  {x} (price|how much)
  (I want|looking for) the {x}, what does it cost
ask_missing_variant: |
  <hm> is the {z} {a}
  (price of|how much for) <ta> in {z}
  do you do a {z} {a}(,|?|) how much
  {a} {z} (price|how much)
  is there a {z} version of <ta> and what's it cost
price_changed: |
  <any_price_question> => (it was|was|it used to be|it had been) {old}(,| but|, but it's) now {$av}
  <any_price_question> => <its> {$av} now(,|) (up from|it was|previously) {lower}
  <any_price_question> => (<its>|<ba> is) {$av}(,|) (down from {old} for good|permanently reduced from {old})
  <any_price_question> => we've (lowered|cut|dropped) (it|the price|<ba>) (for good|permanently)(,|:) {$av}( instead of {old}|)
  <any_price_question> => (it|the price|<ba>) (went up|rose|has gone up) from {lower} to {$av}( in <month>| last week|)
  <any_price_question> => we (had to raise it|put it up|nudged it up) to {$av}( from {lower}|), (costs have risen|sorry|materials got dearer)
  <any_price_question> => (back to|it's back at|it's returned to) {$av} now (the sale is over|that the offer has ended)
  <any_price_question> => the (sale|offer|promo) (ended|finished) (on <day>|yesterday|last week), so <its> {$av}( again|)
  <any_price_question> => {lower} was (the sale price|last year's price|the launch price). <its> {$av} (now|these days)
  <any_price_question> => (new price|our new everyday price)(:| is) {$av}( «was {old}»|)
  <any_price_question> => (as of|since|from) <date> (it's|<ba> is) {$av}
  <any_price_question> => (sorry|oops|correction), (I said {sum} earlier but|not {sum},) <its> {$av}
  is <ta> still {lower} => (not any more|no, sorry|I wish|it was), <its> {$a} now
  (my <relative> paid|I paid|I saw) {sum} for <ta>, (is that right|same now) => (it's|these days it's|the current price is) {$a}
  <any_price_question> => (good news|happily), it's (come down|dropped) from {old} to {$av}( and it's staying there|)
  <any_price_question> => (no sale on|it's not on offer|no discounts) (right now|at the moment|this week), <its> {$av}
  <ask_two> => the {a} is now {$a} «was {lower}» and the {b} is (still |){$b}
price_offer: |
  <any_price_question> => (grab it|get it|it's yours) (for|at) {$av} [end:before (<day>|<date>|midnight)](, when it goes back to {old}|)
  <any_price_question> => it's [cue:(discounted|marked down|reduced) (just now|at the moment|temporarily)](,|:) {$av}
  <any_price_question> => [cue:(promo|special|deal|sale) price](:| is) {$av}(, list price {old}|)
  <any_price_question> => {$av}, but (hurry|be quick), (that|the offer) [end:(runs out|finishes|expires) (<day>|on <date>|tonight)]
  <any_price_question> => (we've|I've) (slashed|dropped|cut) it to {$av} [end:<until>]
  <any_price_question> => (<its>|<ba> is) {$av} [end:<until>]
  <any_price_question> => (<its>|<ba> is) {$av} [end:<until>](,|.) (normally|usually|then it's back to|after that it's) {old}
  <any_price_question> => (normally|usually|it's normally) {old}(,| but|, but it's) {$av} [end:<until>]
  <any_price_question> => (it's|<ba> is) [cue:on (sale|offer|special|promotion)] (for|at) {$av}( right now| instead of {old}|, down from {old}|)
  <any_price_question> => (it's|<ba> is) on (sale|offer) (for|at) {$av} [end:<until>]( «usually {old}»|)
  <any_price_question> => [cue:<sale>](!|:) (<its> |<ba> is |){$av}( instead of {old}|, was {old}|)
  <any_price_question> => <sale>(!|:) {$av} [end:<until>](, regular price {old}|)
  <any_price_question> => [end:<until>](,|) (it's|<ba> is|you can get it for) (just |){$av}( rather than {old}|)
  <any_price_question> => {$av} in our [cue:<sale>](, {old} otherwise|, normally {old}|)
  <any_price_question> => (good timing|you're in luck|lucky you)(!|,) it's (down to|reduced to|marked down to) {$av} [end:<until>]
  <any_price_question> => (was {old}, now|it's down to) {$av}(.|,) (offer|sale|the deal) [end:ends (<day>|<date>|tonight|tomorrow|at midnight|on <day>)]
  <any_price_question> => (20%|25%|a third|{fee}) off [end:<until>], (so|which makes it|bringing it to) {$av}
  <any_price_question> => we're running a [cue:<sale>], so <its> {$av}
  <any_price_question> => <its> {$av} [cue:for a limited time](, usually {old}|)
  <any_price_question> => the regular price is {old}. (Everyone pays|It drops to) {$av} [end:<until>]
  <ask_two> => the {a} is {$a} [end:<until>](,|.) the {b} is (its usual|full price at|still) {$b}
price_terms: |
  <any_price_question> => <its> {$av} [if:<unit>]
  <any_price_question> => {$av} [if:<unit>]
  <any_price_question> => <ba> <is> {$av} [if:<unit>]
  <any_price_question> => (they're |){$av} [if:each]
  <any_price_question> => <its> {$av} [if:(a month|per month|a year|per quarter)](, cancel any time|, no contract| and you can pause whenever|)
  <any_price_question> => <its> {$av} «[if:<unit>]»
  <any_price_question> => [if+:(if you subscribe|for members|with a trade-in|if you collect|when you buy three or more)](,|) <its> {$av}
  <any_price_question> => (we charge|you'd pay|it works out at) {$av}(,|) [if:<unit>]
  <ask_product> => the {v} <is> {$av} [if:<unit>]
  <any_price_question> => {$av} [if:<unit>], and <shipping> is {fee}
price_mixed: |
  <any_price_question> => <its> {$av}(.|, and) <shipping> is {cost}
  <any_price_question> => (<its>|<ba> <is>) {$av}(.|, and) <shipping> is free (over|above|on orders over) {over}
  <any_price_question> => <shipping> is {cost} and (the item itself|<ba>) is {$av}
  <any_price_question> => (orders over|spend) {over} (ship free|and <shipping> is free)(.|, and) <ba> <is> {$av}
  <any_price_question> => <its> {$av}, (which saves you|a saving of) {fee} (on buying separately|compared with the shops|over the old version)
  <any_price_question> => you (save|get) {fee} (with this one|back in points), <its> {$av}
  <any_price_question> => <its> {$av}, and (gift wrap|engraving|a gift note) adds {fee}
  <any_price_question> => <its> {$av}, but (for you|as an apology|just this once) (I can do|we'll make it|let's say) {lower}
  <any_price_question> => I've (refunded|credited) (your|the) {sum}. (A new one|<ba>) <is> {$av}
  <any_price_question> => <its> {$av}. (Sign up for|New subscribers get|Use your code for) {fee} off
  (would you take|can you do|my budget is) {lower} for <ta> => (sorry|afraid not|nice try), <its> {$a}
  is <ta> (really |)({sum}|under {sum}) => (no, |nope, |actually |)<its> {$a}
  <ask_product>(?|) and <shipping> to {p} => <ba> <is> {$a}(,| and|.) <shipping> (to {p} |)is {cost.p}
  <ask_product> => (wholesale is|trade customers pay) {lower}, (retail is|but the shop price is) {$a}
  <ask_two> => the {a} <is> {$a}, <shipping> is {cost}, and the {b} <is> {$b}
  <ask_product> => the {v} is {$av} «saves you {fee}» and the {w} is {$aw}
price_none: |
  (the|my) {a} (stopped working|fell apart|isn't right) => (we'll|I'll) (pay you back|reimburse|return) (the full |the |){sum}(, no need to send it back|)
  (you sent|I got) the wrong (thing|size|colour) => (our mistake|sorry about that)(!|.) (I've knocked|we've taken) {fee} off (your order|your next one|the bill)
  I ordered <ta> and now it's cheaper => (we'll refund|I've sent you|you'll get back) the {fee} difference
  (was I|have I been) (billed|charged) (yet|this month) => (yes|you were), {sum} (left your account|was taken|went through) on <day>
  (what do I owe|how much is left to pay) on (my order|‹order›) => (you owe|there's|the balance is) {sum}( to go|)
  <any_price_question> => (because it's you|seeing as it's your birthday|as you're a regular|since we messed up), (have it for|you can have one at|yours is) {sum}
  <any_price_question> => I've (made|set up|sent) you a (private|special|one-off) (link|invoice|listing) (at|for) {sum}
  <any_price_question> => (I think|I believe|from memory) it (might be|could be|was about) {sum}, but (let me confirm|don't quote me|I need to check)
  <any_price_question> => (we haven't (set|decided) the price|pricing isn't final), (but a deposit of|though you can reserve one for) {fee}( holds one|)
  <any_price_question> => (join the list|sign up|refer a friend) (for|and get|to earn) {fee} (credit|off|to spend). Prices are on <link>
  <any_price_question> => (tap|click) the (tag|link) (in the post|in our bio) (to see|for) the price
  <any_price_question> => (resellers|scalpers|people on auction sites) (ask|charge|want) {old}, but (we no longer make it|it's retired)
  (I'm a|we're a) (retailer|shop owner|distributor), (what's your price on|can we stock) <ta> => (our (trade|stockist|reseller) (rate|price) is|for shops it's) {sum}
  (can we get|quote for) (80|200|500) of the {a} for (an event|our staff) => for (that many|your order|that quantity) (I could do|we'd quote) {sum} (each|a piece)
  (I'm a creator|I have 40k followers), any deal on <ta> => (our (ambassador|creator|staff) (rate|price) is|partners get it for) {sum}
  (how much did you raise|how did the fundraiser go) => (we raised|we donated|together you gave) {sum}
  (can you|could you) (fix|repair) my {a} => (for yours|in your case|looking at the photo), (the repair|a fix) would be {sum}
  (my code|the voucher) (didn't work|failed) on <ta> => (try again|fixed it), (your total|your basket) should (show|now be) {sum}
  <any_price_question> => (every|each) (sale|order) (gives|donates) {fee} to charity. (See|The price is at) <link>
  (you said|the ad said|your story says) <ta> (was|is) {lower} => (let me look into that|can you send a screenshot?|I'll ask marketing)
  order ‹order› (has a problem|is wrong|was a mistake), (please help|can you fix it) => (done|sorted|all sorted)(,| and|.) {sum} (is coming back to you|has gone back on your card|will reach your account soon|refunded)
  (please |)(cancel|stop) (my order|‹order›|the {a}) => (no problem|that's cancelled|consider it done)(,|.) (you'll get|expect|we're returning) {sum}( in a few days|)
  my {a} (was|turned up|came) (faulty|scratched|late|in pieces)(, ‹order›|) => (that's not good enough|how awful|our fault entirely)(.|!) {sum} (for the {a} |)(is on its way back|goes back to you today|has been returned)
  (I'm|we're) (really |)(unhappy|let down|fed up), (my {a} was late again|nobody replied) => (to make it up to you|as a gesture|to say sorry), (have|take|I'll let you have) (the|a new|another) {a} (for|at) {sum}(, code ‹code›|, this once|. It's a private link|)
  (any|can I get a) (deal|discount) on <ta>, I'm (a regular|a student|your biggest fan) => (go on then|between us|don't tell anyone)(,|:) {sum} (for you|with code ‹code›|this one time)
  <any_price_question> => (all our prices are|you'll find it|everything's listed|details are|have a look) (at|on) <link>
  <any_price_question> => (let me|I'll) (check|find out|ask the team) and (get back to you|let you know)
  <any_price_question> => (which one|which size|what colour) (did you mean|are you after)?
  <any_price_question> => (it's|that's|<ba> is) (sold out|discontinued|not out yet|not for sale)(, no price yet|, sorry|)
  <any_price_question> => it (used to be|was) {old} but we (don't sell it now|stopped making it|haven't priced the new batch)
  <any_price_question> => (for you|just for you|as a thank you|since you've waited so long|as a one-off),( I can do| we'll do| let's call it| it's) {sum}
  <any_price_question> => (use|here's) your (personal|own|one-time) code (SORRY10|<thing>15|THANKYOU) (and it's|to get it for|to bring it down to) {sum}
  <any_price_question> => (there's|you can get|take) {fee} off (with the newsletter|your first order|this week), (prices are on|see) <link>
  <any_price_question> => <shipping> is {fee}, and the price is on <link>
  <any_price_question> => (it ships free|<shipping> is free) over {min}. (Prices are at|See) <link>
  <any_price_question> => it (comes in 8 colours|lasts 40 hours|is 30 cm tall|has 12 pieces), (price to be announced|pricing soon)
  my {a} (arrived broken|never came|was damaged|leaked) => (so sorry|oh no)(!|,) (we've|I've) (refunded|sent back|credited you) {sum}( to your card| for the {a}|)
  (I returned|I sent back) <ta>, (any news|where's my money) => (your refund of|a credit of) {sum} (is on its way|went out today|has been issued)
  (I was|why was I) charged (twice|{sum}|extra) for <ta> => (the|that) {sum} (charge|payment) (will drop off|has been reversed|was a hold)
  (my {a} broke|I lost my {a}), can you help => (we can|I'll) (send you|offer you|do you) (a replacement|another|a new {a}) for {sum} (as a goodwill gesture|just this once|given what happened)
  (wholesale|trade|bulk) (price|rates) for <ta> => (wholesale|trade price|for stockists it) is {sum} (a unit|per unit|each), minimum (24|50|100)
  (want to collab|I'd love to promote <ta>|what do you pay creators) => (we pay|our rate is|our budget is) {sum} (per post|a reel|for a video)
  (I saw|my <relative> got|someone is selling) <ta> for {sum} => (that's not us|we can't speak for other sellers|lucky them|thanks for letting us know)
  is <ta> {sum} => (let me check|I'll confirm tomorrow|please see <link>|not sure off the top of my head)
  (would you take|I'll give you|can you do) {sum} for <ta> => (sorry, we don't haggle|no can do|we can't do {sum}, sorry|prices are fixed, I'm afraid)
  (just paid|I spent) {sum} on <ta> (and love it|so excited) => (thank you so much|enjoy it|that makes our day)
  (what's|can you check) my (order total|balance|gift card) => (your order came to|you have|your total was|your balance is) {sum}
  (sorry|still waiting) about my {a} => we've (added|popped) a {sum} (voucher|credit|gift card) (to|on) your account
  can I (return|exchange) <ta> => (yes|of course), (there's a|we deduct a) {fee} (restocking|return) fee
  (any giveaways|how do I win <ta>) => (tag a friend|enter by <day>) to win a {sum} (voucher|prize)
  does <ta> (come in {v}|last long|make a good gift) => (it does|yes indeed|we think so)
