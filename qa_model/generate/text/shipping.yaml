# Exchanges about shipping. `yes` and `no` label the words that settle a place.
ship_yes: |
  <ask_ships> => <yes_reply>
  (<ask_ships>|<ask_ships>|<ask_place_story>) => <yes_reply>
  (<ask_ships>|do you <ship> to {p}) => <yes_reply>
ship_no: |
  <ask_ships> => <no_reply>
  (<ask_ships>|<ask_ships>|<ask_cost>|<ask_time>) => <no_named>
  (<ask_ships>|do you <ship> to {p}) => (<no_reply>|<no_reply>|<no_named>)
  (<ask_ships>|can you <ship> to {p}) => <no_reply>
yes_reply: |
  [yes.p:(indeed|definitely|totally|always|gladly|happily|100%)](, we do|)
  [yes.p:(that's|it's) a (big |definite |resounding |)yes]
  [yes.p:(all good|no issue|no problem at all)] (with|for) {p}
  {p}(?|!) [yes.p:(easy|yes|no bother|of course|we go there)]
  we [yes.p:(reach|serve|cover|go to|get to) {p}]( just fine| no problem|)
  parcels [yes.p:(leave|go out|head off) for {p}] (every|each) <day>
  (sorry for the wait|sorry, just seen this), [yes.p:(yes we do|we do|yes)]
  [yes.p:(correct|that's right|affirmative)], {p} is (included|on the map|in our zone)
  [yes.p:(can do|will do|easily done|not an issue)]
  it's a long way, but [yes.p:(yes|we'll get it there|we manage)]
  {p} [yes.p:(opened|went live|came back|was added)] (on <day>|in <month>|last week)
  [yes.p:(pop|put|type) your address in] at checkout and you're (set|away|done)
  no need for a forwarder, [yes.p:we <ship> direct]
  we (stopped for a while|paused in <month>), but [yes.p:we're (back|sending again|up and running)]
  [yes.p:we've (always|long) (shipped|delivered|posted)] (there|to {p})
  (don't worry|fear not|never fear), [yes.p:(we do|{p} is included|we come to you)]
  [yes.p:(you can|you sure can|you certainly can|you may)]
  [yes.p:(it is|we are|we will|they do)](, yes|)
  [yes.p:we (do|sure do|certainly do|can|absolutely do)]
  [yes.p:(yes|yep|yeah|yup|yes indeed)](, we do|, no problem|, of course|)
  [yes.p:(of course|absolutely|definitely|you bet|for sure|certainly|sure thing|naturally)]
  we [yes.p:<ship> to {p}]( every day| all the time| weekly|)
  [yes.p:yes], we <ship> to {p}
  [yes.p:(no problem|not a problem|no trouble|no worries)]( at all|)(, order away|)
  (good news|you're in luck), [yes.p:we (do|now do|just started)]
  {p} [yes.p:is (on our list|covered|no problem|one of our busiest routes|fine|good to go)]
  we [yes.p:(send|post) (parcels|orders|boxes) there] (every week|daily|all the time)
  [yes.p:just (pick|choose|select) {p}] at checkout
  we didn't (use to|before|last year), but [yes.p:we do now]
  (as of|since) (<month>|last week|<day>), [yes.p:we do]
  we've [yes.p:(just added|started shipping to|opened up|resumed deliveries to) {p}]
  [yes.p:(go ahead and order|order away|bring it on|consider it done)](, it'll get to you|)
  we have [yes.p:(loads|lots|plenty) of (happy |)customers] (there|in {p})
  [yes.p:nothing stopping you](, order whenever you like|)
  [yes.p:(happy|glad|delighted) to] (send one|post there|do that)
  it takes a little longer, but [yes.p:we (do|get there)]
  [yes.p:(why wouldn't we|wouldn't dream of leaving you out)]
  we're [yes.p:back (shipping|delivering) to {p}] after the (strike|pause)
  [yes.p:we can get it to you], (tracked all the way|never fear)
  our courier [yes.p:(covers|goes to|delivers to) {p}]
  [yes.p:you're covered]
  [yes.p:we do], (though|but) (customs fees aren't included|there's no tracking|it isn't the quickest|not on Sundays)
no_named: |
  {p} [no.p:(is paused|is suspended|is closed|is unavailable|is on hold)] (for now|until further notice|at checkout)
  we [no.p:haven't (made it|got|expanded) to {p}]( yet|)
  {p} [no.p:(came off|was dropped from|has left) our (list|map|routes)] (in <month>|last week)
  too many parcels went missing, so we [no.p:(quit|stopped|ended) <shipping> to {p}]
  [no.p:nothing (goes|can be sent|ships)] to {p} (at present|for now|from us)
  {p} is [no.p:(outside|beyond) our (delivery area|reach|zone)]
  orders (to|from|for) {p} [no.p:(aren't possible|can't be accepted|get cancelled|won't go through)]
  we did <ship> to {p} until <month>, but [no.p:(no longer|not now|that's over)]
  [no.p:there's no way] (for us |)to get it to {p}( yet|)
  {p}(?|,) [no.p:(not yet|no|sadly no|not any more)]
  we [no.p:(don't|can't) (serve|cover|reach|do) {p}](, <sorry>|)
  we [no.p:aren't (licensed|allowed|registered)] to sell (in|into) {p}
  (<sorry>, |)we [no.p:(don't|do not|can't|cannot) <ship> to {p}]( yet| at the moment| right now|)
  we've [no.p:(stopped|paused|suspended) (shipping|deliveries|orders)] (to {p}|there)( for now|)
  {p} [no.p:(isn't on our list|is out of reach|isn't covered|is off the map for us|is a no)]( for now|, sorry|)
  we [no.p:no longer <ship>] (there|to {p})
  we're [no.p:(not able|unable|not set up) to <ship>] (there|to {p})
  our (courier|carrier) [no.p:(won't go|doesn't deliver|pulled out of deliveries)] (there|to {p})
  [no.p:no <shipping> to {p}] (yet|just now|I'm afraid)
  (customs rules|import rules|the costs) mean [no.p:we can't] send (there|to {p})
  we'd love to reach {p}, but [no.p:we're not there yet]
  we [no.p:had to (drop|stop serving|give up on) {p}] (last year|in <month>)
no_reply: |
  [no.p:(negative|regrettably not|sadly no|unfortunately no|not quite yet)]
  (oh|aw|ugh), [no.p:(we don't|we can't|not yet|no)](, and we hate saying it|)
  [no.p:(maybe|perhaps|with luck) (next year|in the future|some day|later this year)]
  [no.p:(not there|not that far|not your way)](, sorry| yet|)
  [no.p:(it isn't|we aren't|you can't|they don't|we won't be able to)](, <sorry>|)
  we're [no.p:(hoping|planning|aiming) to] (start|launch there) (next year|in <month>)
  [no.p:(soon|one day|eventually)], (we hope|fingers crossed|but not today)
  (thanks for asking|love that you asked), but [no.p:(it's a no|we can't yet|that's not something we offer)]
  [no.p:(we've had to stop|we stopped|that's been paused|we gave that up)](, sorry| in <month>|)
  we'll (shout|announce it|let you know) when we do, but [no.p:(not yet|for now no)]
  [no.p:(not yet|not at the moment|not right now|not currently|not for now)](, sorry|, I'm afraid|)
  [no.p:(afraid not|sadly not|unfortunately not|alas, no)]
  (<sorry>, |)[no.p:(no|nope)](, sorry|)
  (<sorry>, |)[no.p:we (don't|can't|do not)]( yet|, sorry|)
  [no.p:hopefully (next year|soon|by <month>|one day)](, watch this space|)
  we used to, but [no.p:(not any more|we've stopped|had to stop)]
  [no.p:(I wish|we wish we did|if only|wish we could)](! Maybe one day|)
  it's [no.p:on (our|the) (wish list|roadmap|to-do list)](, but no date yet|)
  we're [no.p:(still |)working on it](, join the newsletter for news|)
  (that's|it's) [no.p:(a no|too far for us|beyond us|not possible)] (for now|at present)
  we'd love to, but [no.p:(we can't|it's not possible|not just yet)]
  (yes, we get asked a lot|good question), but [no.p:(not yet|we don't|no)]
  you'd [no.p:need a forwarding service], <sorry>
  [no.p:(no can do|no luck|no joy)], <sorry>
  (bad news|hate to say it), [no.p:we don't]
  [no.p:(only domestic orders|local delivery only|collection only)] (for now|at the moment), <sorry>
  [no.p:(check back|ask us again|try us again) (next year|in the spring)], we're not ready
  [no.p:not until] we (find a courier|sort the paperwork|have a licence)
ship_places: |
  <ask_ships> => [yes.qr:{q} and {r}] (are|is) [no.p:(all we do|as far as we go|the whole list)] (for now|so far)
  <ask_ships> => [no.p:(sorry, no|not at present)](.|,) (orders|parcels) (only |)[yes.q:go to {q}]
  <ask_ships> => we [no.p:only] [yes.qr:(cover|serve|reach) {q} and {r}]
  <ask_ships> => [yes.q:{q} yes], [no.p:{p} (no|not yet)]
  <ask_ships> => we can't do [no.q:{q}], but [yes.p:{p} is (fine|no problem|covered)]
  <ask_ships> => [yes.p:(yes|we do)], along with [yes.qr:{q} and {r}]
  <ask_ships> => we [no.p:(dropped|stopped|paused) {p}] in <month>. [yes.q:{q} is (still fine|unaffected|still on)]
  where do you <ship>( to|) => [yes.pq:(everywhere|anywhere) in {p} (and|or) {q}], [no.r:(but not|never|not) {r}]
  <ask_ships> => (<sorry>, |)we [no.p:only] [yes.qr:<ship> to {q} and {r}]( for now|)
  <ask_ships> => [no.p:[yes.q:(just|only) {q}]] (for now|at the moment|so far)(, sorry|)
  <ask_ships> => (we're|it's) [no.p:[yes.qr:{q} and {r} only]](, I'm afraid|)
  <ask_ships> => [no.p:not {p}](, but|, though|.) [yes.q:we do (<ship> to |){q}]
  <ask_ships> => [no.p:(not yet|afraid not|we don't)](.|,) we [yes.qr:<ship> to {q} and {r}]( though|)
  <ask_ships> => we [yes.q:<ship> to {q}] but [no.p:not (to |){p}]
  <ask_ships> => [yes.pq:(yes|we do)], and (to |){q} (too|as well)
  <ask_ships> => we [yes.pqr:<ship> to ({p}, {q} and {r}|{q}, {p} and {r}|{q}, {r} and {p})]
  <ask_ships> => [yes.p:(yes|we do|absolutely)](!|.) (It's only|The one gap is) {q} [no.q:we can't (do|reach)]
  <ask_ships> => we [no.p:don't <ship> outside] [yes.q:{q}]
  do you <ship> to {p} (or|and) {q} => [yes.p:yes to {p}], [no.q:(no to|not|not yet for) {q}]
  do you <ship> to {p} (or|and) {q} => {p} [no.p:(no|not yet)], {q} [yes.q:(yes|we do|no problem)]
  do you <ship> to {p} (or|and) {q} => ([yes.pq:(both|yes to both|we do both)]|[no.pq:(neither|no to both)], <sorry>)
  where do you <ship>( to|) => (currently |right now |)[yes.pqr:{p}, {q} and {r}]
  where do you <ship>( to|) => we [yes.pq:<ship> to {p} and {q}]. {r} [no.r:is (coming next year|not open yet|paused)]
  <ask_ships> => [yes.pr:we <ship> [r:(worldwide|internationally|globally|everywhere)]](, so yes|)
  do you <ship> [p:(internationally|worldwide|overseas|abroad)] => ([yes.p:(we do|yes|we sure do)]|[no.p:(not yet|no|afraid not)], [yes.q:(only|just) {q}])
  <ask_ships> => [yes.p:we do](!|.) We've [no.q:(stopped|paused) {q}] though
  <ask_ships> => we [no.pq:can't <ship> to {q} or {p}](, sorry|)
  <ask_ships> => we [no.p:only] [yes.q:<ship> (within|to) [q:<home>]]
ship_region: |
  do you <ship> to ({g}|{e}) => we [yes.g:<ship> (to all of|across|throughout) {g}] [no.e:(except|apart from|but not|other than|excluding) {e}]
  (can you <ship> to|shipping to) ({g}|{e}) => [yes.g:(everywhere|anywhere) in {g}] [no.e:(except|but|bar) {e}]
  do you <ship> to {e} => [no.e:(no|sadly not|not there)], (although|but) [yes.g:the rest of {g} is fine]
  do you <ship> to {g} => [yes.g:(yes|we do)], [no.e:(just not|with the exception of|though not to) {e}]
  (I'm in|can I order from) {e} => [yes.ge:(yes|you're covered)], we <ship> (to all of|across) {g}(, {e} included|)
  do you <ship> to {g} => [yes.ge:we do], (including|even) {e}
  do you <ship> to {e} => {e} is [no.e:the one part] of {g} we can't reach. [yes.g:Everywhere else] there is fine
  where do you <ship> => [yes.g:all (of|over) {g}], [no.e:(minus|save for) {e}]
ship_unsettled: |
  <ask_ships> => (I'm not certain|that's a new one for me|hmm), (give me a day|bear with me|leave it with me) (to check|while I ask)
  <ask_ships> => (which|what) (item|product) (did you want|are you after)? It depends
  <ask_ships> => (I've passed this to|I'll forward this to|that's one for) (<person>|our logistics team|the warehouse)
  <ask_ships> => (could you|please) email (us|the team) with your (address|order) and we'll (look into it|see)
  <ask_ships> => (checkout|our FAQ|the delivery page) (will tell you|lists every country|has the answer)
  <ask_ships> => (only for you|for this order only|since it's a wedding), (we'll|I'll) (bend the rules|arrange a courier)
  (will|can) <ta> (go|be sent|travel) to {p} => (not that one|that product can't|not <ba>), it's (too fragile|classed as dangerous goods|too heavy to fly)
  my (parcel|order) to {o} (is late|is stuck|got returned) => (so sorry|oh no), (we'll chase it|I'll resend it|no need to pay again)
  is it (made|designed|grown) in {o} => (yes|no|it is|not any more)(, all of it|)
  <ask_ships> => (let me|I'll) (check|ask the warehouse|find out)( about {p}|) and (get back to you|let you know)
  <ask_ships> => (our delivery list is|all the details are|have a look) (at|on) <link>
  <ask_ships> => (not sure|good question|no idea, honestly), I'll ask (<person>|the courier|the team)
  <ask_ships> => (what's your|could you send your) (postcode|zip code|full address)?
  (can you <ship>|can I get) <ta> to {p} => (<ba>|that item|that one) (can't go|can't be sent|isn't allowed through customs) to {p}(, it's restricted|, just that item|)
  <ask_ships> => (the knives|batteries|aerosols|liquids|live plants|glass items) (can't go|can't be shipped|aren't allowed in the post) to {p}
  <ask_ships> => (just this once|as a one-off|as a special favour) (I'll|we can) (send yours|post one|make an exception)( to {p}|)
  where's my (order|parcel) => (it's|tracking shows it's|your parcel is) (in|at the depot in|clearing customs in|passing through) {o}
  (hello|greetings|love) from {o} => (hello|hi) to everyone in {o}! (We'd love to visit|Hope it's sunny)
  where (are you based|is it made|do you source from) => (we're based|it's all made|our workshop is|our supplier is) in {o}
  (any shops|are you stocked|any stockists) in {o} => (yes, {h} in {o} has us|no shops in {o} yet|not in stores there, sorry)
  <hm> is the [x:[o:(Paris|Havana|Kyoto|Texas|Iceland|Jamaica|Milan)] <thing>] => (yes, in stock! |)<its> {sum}
  (took|taking) my {a} to {o} => (yes|amazing|no way)! (Enjoy {o}|Send us a photo|{o} is on our bucket list)
  will you be at (the fair|the market|any shows) in {o} => (yes, we will|not this year|we'll be in {o} in <month>)
  my <relative> in {o} (loves you|has one), do you <ship> to {p} => (<yes_reply>|<no_reply>)
ship_excluded: |
  (is|do I get) free <shipping> (in|to|for) {e} => (no|not for {e}|unfortunately not), (the offer|free <shipping>|that deal) (doesn't reach|stops short of|isn't available in) {e}
  my basket is over {min} but it's charging <shipping> to {e} => (that's right|sorry), we (can't|don't) (offer|do) free <shipping> (to|for) {e}
  (do you do|is there) {s} <shipping> to {e} => (no|sorry), {s} (isn't available|doesn't run|isn't offered) (to|for) {e}
  (why|how come) (am I paying|is there a charge for|do I see) <shipping>(,|?) I'm in {e} => (sorry|apologies), {e} (falls outside|isn't eligible for|is left out of|misses out on) (our |the |)free <shipping>( offer| deal|)(, however big the order|)
  does (the|your) free <shipping> (cover|include|count for) {e} => (no|it doesn't|afraid not), (that's|it's|the threshold is) {over.g} for {g} and {e} is (not included|excluded|charged as normal)
  is <shipping> free to {e} => (no|sadly not|not there), (it's only free|free <shipping> only applies) (over|above) {over.g} (in|within) {g}(, so not {e}|)
  <ask_free_general> => free over {over.g} (in|across|within) {g}, (but that excludes|not including|except for) {e}
  is <shipping> free to {e} => {e} (is excluded from|doesn't qualify for|isn't part of) free <shipping>(, sorry|)
  (free <shipping>|is there free <shipping>) to {e} => (orders over|spend) {over.g} (ship free|for free <shipping>) in {g}, but the offer (doesn't cover|leaves out) {e}
  <hm> is <shipping> to ({e}|{g}) => {e} (has its own rate|is priced separately|is quoted at checkout), the rest of {g} is {cost.g}
  <hm> is <shipping> to ({e}|{g}) => (it's |a flat |){cost.g} (to|across) {g}, (but the flat rate doesn't apply to|a rate that excludes) {e}
  (<shipping> cost|how much) to ({e}|{g}) => {cost.g} for (most of |){g}(,| and) {cost.e} (for|to) {e}
  how long to ({e}|{g}) => {time.g} (for|to|across) (most of |){g}, (but |){time.e} (for|to) {e}
  <ask_free> => free <shipping> is (only |just |)for {q}(, over| on orders above) {over.q}
  <ask_cost> => our {cost.q} flat rate is (only |)for {q}, I'd need to check yours
ship_cost: |
  (<ask_cost>|<ask_ships>) => ([yes.p:(we do|yes|we can)](!|.) |)({p} and {q} (are|cost)|to {q} or {p} it's|for {p} and {q}, <shipping> is) {cost.pq}
  (<ask_cost>|<ask_cost_general>) => <bare_cost>
  (<ask_cost>|<ask_cost>|<ask_cost_general>|<ask_fast>) => <bare_cost>
  (<ask_cost>|<ask_ships>) => <named_cost>
  (<ask_cost>|<ask_ships>|<ask_cost_general>) => <named_cost>
  (<ask_cost>|<ask_cost_general>) => (<bare_cost>|standard <shipping> is {cost.p})
bare_cost: |
  (it's|that's|it'd be|that'll be) {cost.ps}
  {cost.ps}( flat| tracked|, flat rate|)
  <shipping> (is|costs|comes to|will be|runs) {cost.ps}
  (a flat|we charge|we charge a flat|just|only) {cost.ps}
  it's [cost.ps:free](, no minimum|, always| on every order|)
  <shipping> is (always |completely |)[cost.ps:free]
  {cost.ps}, (however much you order|whatever the size|no matter what's in the box)
  you'd (pay|be looking at|add) {cost.ps}( for <shipping>|)
  (it's gone up|it changed) from {fee} to {cost.ps}
  it (was|used to be) {fee}, now it's {cost.ps}
  the (courier|post office) charges us more, but you pay {cost.ps}
  there's a {cost.ps} (charge|fee|<shipping> fee)
  (not free, sorry|no free option), it's {cost.ps}
  (checkout adds|we ask) {cost.ps} for that
  getting it to you (is|costs) {cost.ps}
named_cost: |
  <shipping> to {p} (is|costs|comes to) {cost.p}
  (it's |){cost.p} (to|for) {p}
  {p} (is|costs|orders are|parcels go for) {cost.p}
  we [yes.p:<ship> to {p}] for (a flat |just |){cost.p}
  (for|to) {p}(,|) (it's|we charge|you'd pay) {cost.p}
  <shipping> to {p} is [cost.p:free](, no minimum|)
  standard (<shipping> |)to {p}(:| is) {cost.p}
  (sending|posting) to {p} (will set you back|works out at) {cost.p}
ship_time: |
  (<ask_time>|<ask_time_general>) => <bare_time>
  (<ask_time>|<ask_time_general>|how (long|fast) is {s}( <shipping>|)( to {p}|)) => <bare_time>
  (<ask_time>|<ask_ships>) => (<shipping> to {p} takes|to {p} it's|{p} (takes|is|is usually)|parcels reach {p} in|orders to {p} arrive in) {time.p}
  (<ask_time>|<ask_time_general>) => (<bare_time>|{time.p} (to|for) {p}|standard takes {time.p})
bare_time: |
  (usually|normally|typically|generally|) {time.ps}
  (it takes|it's|<shipping> takes|<shipping> is|it usually takes) {time.ps}
  (allow|expect|please allow|reckon on|figure on) {time.ps}
  (it should|it'll|orders|parcels) (arrive|land|be with you|turn up) (in|within) {time.ps}
  {time.ps}(, give or take|, door to door|, tracked| on average|, often less)
  we (pack|dispatch) (within a day|in 24 hours|the same day), (then it's|and the journey takes|and <shipping> takes) {time.ps}
  you'd have it in {time.ps}
  (not long|pretty quick|no time at all), {time.ps}
  (it used to take|it was) {days}, (now it's|but we're now at) {time.ps}
  {time.ps}, and you have (30 days|14 days|a month) to return it
  (most|nearly all) (orders|people's parcels) (take|arrive in) {time.ps}
  the courier (quotes|says|needs) {time.ps}
  [time.ps:next (day|working day)], (usually|as a rule)
ship_free: |
  (<ask_free>|<ask_free_general>) => <bare_free>
  (<ask_free>|<ask_free_general>|<ask_cost_general>) => <bare_free>
  (<ask_free>|<ask_free_general>) => (<shipping> to {p} is free (over|above|from)|{p} orders ship free (over|from)|for {p} the minimum is) {over.p}
  (<ask_free>|<ask_free_general>|<ask_cost>) => <bare_free>
bare_free: |
  (it's |<shipping> is |)free (over|above|on orders over|on orders of|from|once you hit|when you spend) {over.p}
  (spend|get your basket to|go over) {over.p} and (it's free|<shipping> is on us|we cover it|you pay nothing for <shipping>)
  (orders|anything|baskets) (over|above) {over.p} (ship free|go free|get free <shipping>)
  the (free <shipping> |)(minimum|threshold|magic number) (for free <shipping> |)is {over.p}
  {over.p} (or more|and up) (ships free|gets you free <shipping>|and we pay the postage)
  we (waive|drop|cover) (<shipping>|the fee) (at|over|past) {over.p}
  (it was|used to be) {min}, now it's free (over|from) {over.p}
  we've (raised|lowered|moved) the free <shipping> (minimum|threshold) from {min} to {over.p}
  free <shipping> (kicks in|starts) at {over.p}
  no <shipping> (charge|fee) (over|above) {over.p}
ship_several: |
  (<ask_cost>|<ask_time>|<ask_ships>) => (<shipping> to |){p} (is|costs) {cost.p} (and takes|and needs|, allow) {time.p}
  (<ask_cost>|<ask_time>) => {time.p} (to|for) {p}(, at|, costing|, and the charge is) {cost.p}
  (<ask_cost>|<ask_time>|<ask_ships>) => {q} and {p} (are|cost) {cost.pq} and (take|need) {time.pq}
  (<ask_cost>|<ask_cost_general>|<ask_time>) => (it's |<shipping> is |){cost.p} and (takes|arrives in|it takes) {time.p}
  (<ask_cost>|<ask_cost_general>|<ask_free>|<ask_free_general>) => (it's |<shipping> is |){cost.p}(, or free|, free| and it's free) (over|above|if you spend) {over.p}
  (<ask_cost>|<ask_cost_general>|<ask_free_general>) => free (over|above) {over.p}, (otherwise|below that it's|or else) {cost.p}
  (<ask_time>|<ask_time_general>) => {time.p}(, and it costs|, for|. <shipping> is) {cost.p}
  <ask_ships> => [yes.p:(we do|yes|yep|of course)](!|,|.) (it's |<shipping> is |){cost.p}(, {time.p}| and takes {time.p}|)(, free over {over.p}|)
  <ask_ships> => [yes.p:(we do|yes|sure)](!|,|.) (allow|it takes|usually) {time.p}
  (<ask_cost>|<ask_cost_general>) => {cost.p} to {p}(,| and) {cost.q} to {q}(, {cost.r} to {r}|)
  (<ask_cost>|<ask_cost_general>) => {q} (is |){cost.q}, {p} (is |){cost.p}( and {r} {cost.r}|)
  (<ask_time>|<ask_time_general>) => {time.q} (to|for|within) {q}(,| and) {time.p} (to|for) {p}
  (<ask_time>|<ask_time_general>) => {p} takes {time.p}(,|;| and) {q} (takes |){time.q}
  (<ask_free>|<ask_free_general>) => free over {over.q} (in|for) {q}(,| and) over {over.p} (in|for) {p}
  (<ask_free>|<ask_free_general>) => {p} ships free from {over.p}, {q} from {over.q}
  (<ask_cost>|<ask_cost_general>) => {p}: {cost.p}, {time.p}. {q}: {cost.q}, {time.q}
  (<ask_cost>|<ask_cost_general>) => (it's |)[cost.q:free] (to|within) {q} and {cost.p} to {p}
  <ask_cost> => {p} and {q} are both {cost.pq}(, and take {time.pq}|)
  <ask_cost_general> => (standard is|it's) {cost}(, or|, and) {cost.q} (to|for|if you're in) {q}
  <ask_time_general> => (usually |){time}(, or|, but) {time.q} (to|for) {q}
  <ask_cost> => [no.p:we don't <ship> there], <sorry>. {q} is {cost.q}( and takes {time.q}|)
  (<ask_cost>|<ask_cost_general>) => {cost.p} to [p:<home>](, free over {over.p}|, {time.p}|)
ship_services: |
  (<ask_cost>|<ask_cost_general>|<ask_fast>) => standard is {cost.p}(,| and|;) {s} (is |){cost.ps}
  (<ask_cost>|<ask_cost_general>|<ask_fast>) => {cost.ps} for {s}(,| or) {cost.p} for (standard|regular post|normal <shipping>)
  (<ask_cost>|<ask_cost_general>) => (it's |){cost.p}, or {cost.ps} (for|with|if you want) {s}
  (<ask_time>|<ask_time_general>) => standard (takes|is) {time.p}(,| and) {s} (takes |is |){time.ps}
  (<ask_time>|<ask_time_general>) => {time.p}, or {time.ps} (with|by|if you choose) {s}
  (<ask_cost>|<ask_time>|<ask_fast>|what are the <shipping> options) => standard {cost.p} «{time.p}», {s} {cost.ps} «{time.ps}»
  (<ask_cost_general>|<ask_time_general>|<ask_fast>) => {s} is {cost.ps} and takes {time.ps}(.|;) standard is {cost.p} and takes {time.p}
  <ask_fast> => ({s} is|it's|that's) {cost.ps}( and (takes|arrives in) {time.ps}|)
  <ask_fast> => (we don't (do|offer) {s}|no {s}, sorry)(.|, but) standard is {cost.p}( and takes {time.p}|)
  (<ask_cost_general>|<ask_fast>) => {s} (is |){cost.ps}, {t} (is |){cost.pt}
  <ask_cost_general> => standard is [cost:free], {s} (is|costs) {cost.s}
  (<ask_time_general>|<ask_fast>) => {s} (gets there in|takes) {time.ps}(, {t} {time.pt}|)
ship_terms: |
  <ask_free_general> => (standard <shipping> is |it's |)free (over|above|on orders over) {over.p}(,| -|) [if:[p:<home>] only]
  (<ask_cost>|<ask_cost_general>) => (it's |<shipping> is |){cost.p}(,|) [if:<limit>]
  (<ask_cost>|<ask_cost_general>|<ask_fast>) => {cost.ps} «[if:<limit>]»
  <ask_cost> => <shipping> to {p} is {cost.p}(,|) [if:<limit>](, and takes {time.p}|)
  (<ask_time>|<ask_time_general>) => (it takes |usually |allow |){time.p}(,|) [if:<time_limit>]
  (<ask_time>|<ask_time_general>) => [if+:(if you order|for orders placed|as long as you order) (before|by) (noon|2pm|4 pm)], (it's|it takes|it arrives in) {time.p}
  (<ask_free>|<ask_free_general>) => (it's |<shipping> is |)free over {over.p}(,|) [if:<free_limit>]
  (<ask_free>|<ask_free_general>) => orders (over|above) {over.p} ship free «[if:<free_limit>]»
  <ask_fast> => {s} is {cost.ps}(,|) [if:(<limit>|if you order before noon|for orders in by 2pm)]
  (<ask_cost>|<ask_cost_general>) => we charge {cost.p}(.|, and) that's [if:<limit>]
ship_offer: |
  (<ask_cost>|<ask_cost_general>) => (it's|<shipping> is) (just |only |){cost.p} [end:<until>](, normally {fee}|)
  (<ask_free>|<ask_free_general>) => free (<shipping> |)over {over.p} [end:<until>](, usually it's {min}|)
  (<ask_free>|<ask_free_general>) => [end:<until>], orders over {over.p} ship free
  (<ask_cost>|<ask_cost_general>) => <shipping> is (down to|cut to) {cost.p} (in|for|during) our [cue:<sale>]
  (<ask_free>|<ask_free_general>) => [cue:<sale>]: free <shipping> (from|over) {over.p}
ship_none: |
  (<ask_cost>|<ask_cost_general>) => (I'll get you a quote|send me your postcode and I'll price it|the courier hasn't told us yet)
  (<ask_cost>|<ask_cost_general>) => (customs|import tax|duty) (may add|is usually|can be) {fee}, and <shipping> shows at checkout
  (<ask_cost>|<ask_cost_general>) => it was {fee} (last year|before), but I need to (check|confirm) the new rate
  you charged me <shipping> twice => (oops|sorry), {fee} (is going back to you|has been returned|refunded)
  my parcel (bounced|came back|was returned), can you resend => (we can|yes), (resending yours|a second attempt) (would be|costs) {fee}
  can you (upgrade|rush) (my order|‹order›) => (done|sure), (I've invoiced you|for your order that's an extra) {fee}
  (another shop|your competitor) only charges {fee} for <shipping> => (good for them|we can't match that|thanks for the feedback)
  (can I|could I) get <shipping> for {fee} => (sorry, no|we can't change the rate|afraid not)
  how long does (it|<ta>) (last|keep|take to charge) => (about|roughly|up to|) {days}
  how long (until|till) you (reply to emails|answer|get back to me) => (usually|within|give us) {days}
  (<ask_time>|<ask_time_general>) => (I'll ask the courier|I don't want to guess|let me find out), (give me|I'll reply within) {days}
  (any|is there a) (gift|freebie|discount) if I spend more => (spend|orders over) {min} (and you get|come with) (a free sample|a tote|10% off)
  (<ask_cost>|<ask_cost_general>) => (it depends on the weight|it's worked out at checkout|rates are on <link>|let me check)
  (<ask_time>|<ask_time_general>) => (we dispatch|orders leave us|we pack everything|it leaves the workshop) (in|within) {days}(, after that it's up to the courier|)
  (<ask_time>|<ask_time_general>) => (hard to say|it varies|checkout will show you), but you have {days} to return it
  (<ask_free>|<ask_free_general>) => (we don't (do|offer) free <shipping>|no free <shipping>, sorry|there's no minimum that makes it free)
  (<ask_free>|<ask_free_general>) => it used to be free over {min}, but (we've stopped that|that's ended)
  (<ask_free>|<ask_cost>|<ask_cost_general>) => (just this once|as a one-off|since you've had trouble), I'll (make yours free|waive your <shipping>|give you free <shipping> if you spend {min}|do it for {fee})
  my (order|parcel) (was late|came damaged) => (sorry|apologies)! (We've|I've) refunded (your|the) {fee} <shipping>
  (I paid|I was charged|my <relative> paid) {fee} for <shipping>( to {p}|), is that right => (let me look into it|I'll check your order|what's your order number?)
  (I heard|someone said|is it true) <shipping> is free over {min} => (let me check|I'll ask the team|where did you see that?)
  (how long|what's the window) (for returns|to return something) => (you have|returns are open for|within) {days}
  when is <ta> (back|restocked) => (it should be back in|we restock in|give us) {days}
  (when will I get|how long for) my refund => (refunds take|it'll be on your card in|allow) {days}
  (where's|any update on) my order( #4821|)( to {p}|) => (yours|your parcel|that order) (should arrive|is due|will be with you) in {days}
  my last order took {days}( to reach {p}|) => (sorry about that|thanks for your patience|glad it got there)
  how long (do custom orders take|to make one) => (making it takes|our lead time is|engraving adds) {days}
  <ask_product> => <its> {$a}( before <shipping>|, <shipping> not included|)
  how much (are returns|to send it back) => (return labels are|return postage is) {fee}
  (is there a|what's the) minimum order => (the minimum order is|we take orders from) {min}
