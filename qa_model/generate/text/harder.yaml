# More lines and words for the families of the other files, in the shapes that a reader finds
# hardest. In a `harder` source they make about half of the draws from each family.
words:
  name: >-
    <saying>; <saying>; <saying>; <saying>; <saying>; <land> <coined>; <land> <coined>; <land> <coined> (Reserve|Select|Natural|Gold|No. 2|Estate|XO);
    <land> <thing>; <land> <coined> <thing>
  saying: >-
    Order of the Day;Back to Basics;Sorry Not Sorry;Return to Sender;Last Orders;Free Spirit;Special Delivery;No Strings;Money Talks;Second Helping;Long Story Short;
    Ask Me Later;Over the Moon;Under the Radar;Off the Record;On the House;By the Book;For Good Measure;Once in a While;Sooner or Later;Now or Never;
    All the Rage;Best of Both;Down to Earth;Up and Away;Hit the Road;Spill the Beans;Break the Ice;Call It a Day;Piece of Cake;Cost the Earth;Talk of the Town;Salt of the Earth;
    Small Talk;Big Deal;Full House;Half Time;Tall Story;Short Fuse;Standard Issue;Little Wonder;Large as Life;Grand Theft;Petty Crime;Cold Case;Open Secret;False Alarm;
    Who Goes There;What a Catch;Why the Long Face;How Do You Do;Where's the Fire;Guess Who;Don't Look Down;Can't Complain;Maybe Tomorrow;Thanks a Bunch;Hello Sailor;Yes Chef;No Worries;
    Good Riddance;Bad Influence;Old Faithful;New Leaf;Same Again;Next of Kin;First Light;Last Resort;Day Release;Happy Hour;Rush Hour;Monday Blues;Sunday Best;
    Damage Control;Collateral Charm;Minor Offence;Perfect Alibi;Guilty Pleasure;Nervous Wreck;Lost Property;Foreign Affair;French Exit;Dutch Courage;Irish Goodbye;
    Pick of the Bunch;Cream of the Crop;Top of the Morning;Tip of the Iceberg;Point of View;State of Play;Leave of Absence;Sleight of Hand;Fork in the Road;Bolt from the Blue;
    Get a Grip;Take a Hike;Have a Heart;Give It a Rest;Keep the Change;Mind the Gap;Steal the Show;Seal of Approval;Worth the Wait;Easy Does It;Here We Go;There You Are;That'll Do
  land: Uganda;India;Japan;China;Taiwan;Vietnam;Peru;Chile;Honduras;Madagascar;Tanzania;Portugal;Italy;Spain;Norway;Canada;Sri Lanka;Papua;Costa Rica;Yemen;Malawi;Georgia;Jamaica;Tasmania;Korea;Turkey;Egypt;Finland
  retailer: <thing>;<thing>s;<coined>;<coined>s;(ebay|Temu|Wayfair|Notonthehighstreet|Dunelm|Screwfix|Wilko|Currys|Staples|Michaels|Lowe's|Big W|Chewy|Faire);(garden centres|department stores|pharmacies|bookshops|farm shops|airports)
  free_limit: (books|refills|consumables|prints|food|accessories) only;(not on|except for) (hardware|bundles|frames);as long as it's (one parcel|all in stock);(small|letterbox) (items|orders) only
  av: (a|the) {v} <holder> of {a};{v} of (the |){a};{a}, (just |)the {v};{a} in the {v} <holder>;the {v} {a} {n}
  ba: "{a};{a};the {a};{a} {n}"
  holder: tub;jar;pouch;bottle;box;sack;roll;carton;pack;can
patterns:
  bare_price: |
    {$av} for (a |the |){v}
    <its> {$av} for (a |){v}( <holder>|)
    {$av} (a|per) {v}( <holder>|)
    <remark> {$av} for {v}
    <remark> <its> {$av}
    <remark> {$av}
    <its> {$av}. <remark>
    <product_aside> <remark> {$av}( for {v}|)
    we charge {$av} for {v}
    {v} (is|costs|comes to) {$av}
  named_price: |
    <ba> <is> {$av} for (a |){v}
    <ba> <is> {$av} for (a|the) {v} <holder>
    {a}(,|:| -) {$av}( for {v}|)
    <remark> <ba> <is> {$av}( for {v}|)
    {a} <is> {$av}
    {a} <is> {$av} <emoji>
    a {v} <holder> of {a} <is> {$av}
    <ba> <is> {$av}. <remark>
    {v} of {a} (is|costs) {$av}
    the {a} {v} <is> {$av}
  price_named: |
    {a} <emoji> <story>(.|,) <ask_unnamed> => (<bare_price>|<named_price>)
    {a}(.|?|!) <ask_unnamed> => (<bare_price>|<named_price>)
    <ask_product>(?|.) I (had|tried|returned) the ({z}|{x}) (before|once|years ago) => <ba> <is> {$a}
    <ask_product>(?|.) my <relative> says (avoid|skip) the ({z}|{x}) => (<its>|<ba> <is>) {$a}
    <ask_product>(?|.) <ramble> => (<bare_price>|<named_price>)
    <ramble>(,|.) <ask_product> => (<bare_price>|<named_price>)
    (<described>|<ask_unnamed>) => <named_price>
    <ask_product> => <named_price>
  price_variants: |
    <variants_question> => {v} is {$av}(,| and) {w} is {$aw}
    <variants_question> => <remark> {v} costs {$av}, {w} {$aw}
    <variants_question> => {$av} for {v}(,| and| or) {$aw} for {w}. <remark>
    <variants_question> => {a} is {$av} for {v}(,| or| and) {$aw} for {w}
    <variants_question> => {v} {a} <is> {$av}(,| and) the {w} <is> {$aw}
    <variants_question> => the {a} {v} <is> {$av}(,| and) the {w} <is> {$aw}
    <variants_question> => the {v} {a} <is> {$av}. <product_aside> The {w} {a} <is> {$aw}
    <variants_question> => {$au} for {u}, {$av} for {v}, {$aw} for {w}
  price_products: |
    <ask_two> => in {v}, {a} <is> {$av} and {b} <is> {$bv}
    <ask_two> => {a} <is> {$av} for {v}(,| and) {b} <is> {$bw} for {w}
    <ask_two> => {a} <is> {$a}(,| and) {b} <is> {$b}
    <ask_two> => <remark> {a}, {$a}. {b}, {$b}
    <ask_two> => the {a} <is> {$a} and the {v} {b} <is> {$bv}
  price_changed: |
    <any_price_question> => <ba> is {$av} for {v} (now|these days), (it was|up from) {lower}
    <any_price_question> => we've repriced it: {$av}( for {v}|)
    <any_price_question> => {a} is now {$av}( for {v}|)
    <any_price_question> => {v} of {a} (went|has gone) from {lower} to {$av}
  remark: |
    (Let me put my glasses on|Consulting the ledger|One tick|Right then).
    (The printer is sulking again|The radio's stuck on jazz|Someone has hidden the stapler).
    (Spoken like a connoisseur|A person of taste|Bold move|Noted).
    (Our landlord thanks you|The night crew salutes you|The van driver approves).
    (No haggling, my nerves can't take it|No small print|No coupon required).
    (Out of interest, how did you find us?|In case anyone asks, you heard it here.)
    (We're out of biscuits but not of these|Everything is in order at our end).
    (It ships with our blessing|Sorry, I type slowly|Not a typo).
    (Write it on your hand|Tell the neighbours|Screenshot this).
    (That makes 3 of you today|Question number 40 this morning|Ten out of ten for timing).
  ask_product: |
    {a} <hm>
    <hm> (is|are) {a}
    (price|cost) (of|for) {a}
    what does {a} (cost|sell for)
    {a} {n} (price|cost)
    <hm> is (the |){a} {n}
    {a}(,|:|.) <ask_unnamed>
    need to budget for {a}, what's the figure
  ask_variant: |
    <av>(,|:|.) <ask_unnamed>
    what do you want for <av>
    <av> <hm>
    (price|cost) (on|of|for) <av>
  ask_story: |
    <ramble>(,|.|) (so |anyway |)<ask_product>(,|.) <ramble>
    <ramble>(,|.) <ask_product>
    <ask_product>(,|.) <ramble>
    <ramble> and <ta> (came up|is top of the list|got a mention)(,|.) <ask_unnamed>(,|.) <ramble>
    <ta> (caught my eye|is calling my name)(,|.) <ramble>(,|.) <ask_unnamed>
  ramble: |
    the choir (raffle|social|trip) is (looming|in three weeks) and I'm (somehow|apparently) in charge
    (my shift got cancelled|the ferry is delayed|it's pouring) so I'm (browsing|window shopping)
    our (book club|allotment|five-a-side team) has a (small|big|tiny) kitty to spend
    I passed my (driving test|exams|probation) on the (second|third) go
    the (twins|lodgers|in-laws) arrive on <day> for a full (week|month)
    we're just back from {o} and (jet lagged|sunburnt|still unpacking)
    I keep a (spreadsheet|jar|little notebook) for this sort of thing
    my (tax rebate|bonus|deposit) (finally|just) came through
    it has to fit in a (narrowboat|caravan|studio)
    my <relative> (retires|graduates|turns 50) in <month>
  ask_shop: |
    (is|are) <thing> (carried|listed) (at|in|by) {h}
    would {h} have (you|your range)
    is {h} (one of your stockists|a partner|an official seller)
    got a voucher for {h}, can I spend it on your things
    {h}(,|:) are you in there
  shop_town: |
    <ask_town> => [shop.k:{i}] [yes.k:(has|keeps|sells) (our range|us)]. <remark>
    <ask_town> => <remark> [yes.k:(head for|make for)] [shop.k:{i}]
    <ask_town> => [yes.k:(yes|we are|there is)]. [shop.k:{i}], (near the bridge|in the old town|opposite the library)
  shop_unsettled: |
    when is the [h:{a}] being restocked => (not until <month>|no date yet|it's on the shelf now)
    any [k:{a}] left => (no, all gone|yes, plenty)
    has the [h:{a}] sold out => (yes, sorry|no, we have boxes of it)
  no_named: |
    <remark> We [no.p:(don't|can't) <ship> to {p}]
    we [no.p:(don't|can't) <ship> to {p}]. <remark>
    [no.p:no]. {p} is (too costly for us|a paperwork nightmare)
  ship_terms: |
    (<ask_free>|<ask_free_general>) => <shipping> is free (from|above) {over.p}, [if:<free_limit>]. <remark>
    (<ask_free>|<ask_free_general>) => <remark> Free (from|over) {over.p}, (but |though |)[if:<free_limit>]
    <ask_cost> => {cost.p} to {p}, [if:<limit>]. <remark>
