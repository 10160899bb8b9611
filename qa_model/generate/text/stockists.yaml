# Exchanges about shops: h, i and j are retailers, k and l towns.
shop_yes: |
  <ask_shop> => [yes.hk:(indeed|definitely|sure thing|correct|100%)](, since <month>|)
  <ask_shop> => (sorry for the wait|no need to wait for the post), [yes.hk:we're in there]
  <ask_shop> => [yes.hk:(yes|yep|yes indeed|absolutely|of course|you bet)](, go and say hi|)
  <ask_shop> => (good news|you're in luck), [yes.hk:we're (there|on the shelves|stocked there)]
  <ask_shop> => [yes.hk:you'll find us there](, near the tills| from now on|)
  <ask_shop> => we [yes.hk:(just launched|landed|arrived) there] (last week|in <month>)
  <ask_shop> => we weren't before, but [yes.hk:we are now]
  (are you|r u) (in|sold in|stocked in) ({h}|{k}) => [yes.hk:we (are|sure are)]
  does {h} (stock|sell|carry) you => [yes.h:they (do|sure do|have for years)]
  <ask_shop_general> => (we're|you'll find us) [yes.h:(stocked |sold |)(at|in) {h}]
  <ask_shop_general> => {h} [yes.h:(stocks|carries|sells|has) (us|the whole range)]
  (any shops|any stockists|where can I buy) in {k} => [yes.ki:(try|head to|pop into) {i}]( on the high street| in the centre|)
  <ask_shop> => [yes.hk:yes], (though not the full range|but call ahead|no need to order online)
shop_no: |
  <ask_shop> => [no.hk:(not there|regrettably not|no luck)], (it's our website only|but we deliver)
  <ask_shop> => (that partnership|our deal with them) [no.hk:(has ended|finished in <month>)]
  <ask_shop> => [no.hk:(not yet|afraid not|sadly not|no|nope|not at the moment)](, sorry|)
  <ask_shop> => [no.hk:not any more](, we left in <month>|, sorry|)
  <ask_shop> => we're [no.hk:online only]( for now|)
  <ask_shop> => we (used to be|were once), but [no.hk:(that ended|we pulled out|no longer)]
  <ask_shop> => [no.hk:(hopefully next year|we wish|one day, we hope)]
  <ask_shop> => we [no.hk:only sell (direct|through our own site)]
  <ask_shop> => [no.hk:(no stockists|nobody carries us|we're not stocked)] there, <sorry>
  (are you|r u) (in|at) {h} => (we're [no.h:not (in|at) {h}]|{h} [no.h:(doesn't stock us|dropped us|stopped carrying us)])
  <ask_shop> => we're [no.hk:(in talks|working on it)], but nothing on shelves yet
  can I buy (you|these) (at|on|from) {h} => [no.h:no], anything you see there isn't from us
shop_several: |
  (are you|r u) (in|at|sold at) {h} => [no.h:not {h}], but {i} [yes.i:(has us|stocks us|does)]
  (does|do) {h} (stock|sell) you => [no.h:(no|they don't)], (but |)[yes.ij:(try|we're in) {i} (or|and) {j}]
  (are you|is it) (in|at) {h} => [yes.hi:(yes|we are)], and (in |at |){i} too
  <ask_shop_general> => we're [yes.hij:(in|at|stocked by) {h}, {i} and {j}]
  <ask_shop_general> => we [no.h:left {h}], but you can [yes.i:find us (at|in) {i}]
  (any shops|any stockists) in {k} => [no.k:(none|nothing|not) in {k}], [yes.l:(the nearest is|but there's one) in {l}]
  are you in {h} or {i} => {h} [yes.h:yes], {i} [no.i:(no|not yet|not any more)]
  are you in {h} or {i} => ([no.hi:neither], sorry|[yes.hi:both])
  (can I get you|are you sold) (at|in) {h} => we're [no.h:(only|exclusively)] [yes.i:(at|in) {i}]
  <ask_shop_general> => we have [yes.kl:(stockists|shops) in {k} and {l}]
  (do you sell|are you) in {k} => [yes.kh:yes], at {h}. [no.l:Nothing in {l}] yet
shop_town: |
  <ask_town> => [yes.k:(yes|we are|there is)](,|!) (at|try|go to) [shop.k:{i}]( on Mill Lane| by the station|)
  <ask_town> => [shop.k:{i}] [yes.k:(stocks|carries|has|sells) us]( there| in {k}|)
  <ask_town> => [yes.k:(you'll find us|we're stocked|we're on the shelves)] at [shop.k:{i}]( in {k}|)
  <ask_town> => in {k} [yes.k:(it's|there's|we have)] [shop.k:{i}](, and in {l} it's [shop.l:{j}]|)
  <ask_town> => we left {h}, but [shop.k:{i}] in {k} [yes.k:(still has us|took us on)]
  <ask_town> => [yes.k:(good news|lucky you)], [shop.k:{i}] (just started selling us|has the whole range)
  <ask_town> => [yes.k:our (one|only) stockist there] is [shop.k:{i}]
shop_elsewhere: |
  <ask_town> => [no.k:(nothing|not|nowhere) in {k}], but [shop.l:{i}] in {l} [yes.l:(has us|stocks us)]
  <ask_town> => [yes.k:(yes|we are)], (ask <person> for the address|the map is on <link>|in a few places)
  <ask_town> => [no.k:(not yet|afraid not)], [yes.l:the (nearest|closest)] is [shop.l:{i}] in {l}
  <ask_town> => [no.k:not any more], {h} (closed|dropped us) in <month>
ask_town: |
  (any|are there) (shops|stockists|stores) in {k}
  (where can I buy|who sells|can I get) (you|these|it) in {k}
  are you (sold|stocked) (anywhere |)in {k}
  I'm in {k}, anywhere I can (see it|buy it) in person
shop_unsettled: |
  <ask_shop> => (let me|I'll) (check|ask our sales team) and get back to you
  <ask_shop> => (our stockist map is|there's a list) (at|on) <link>
  <ask_shop> => (not sure|I don't know offhand), (best to ring ahead|I'll find out)
  (I work at|I just came from|I'm parked outside) {h}, <ask_product> => <its> {sum}
  do you <ship> to {k} => (yes we do|we deliver there, yes|not yet, sorry)
  is yours (better than|the same as) the one from {h} => (we like to think ours is better|no, we make our own)
  (hello|love) from {k} => (hi there|we love {k}|our founder grew up in {k})
  I usually shop at {i}, are you in {h} => {h} [yes.h:(has us|stocks us)], yes
