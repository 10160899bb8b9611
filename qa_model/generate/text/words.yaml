# Word lists, separated by semicolons. They are common to training and held-back examples.
name: >-
  <quality> <thing>; <thing> <thing>; <thing>; <thing> <thing> <thing>; <thing> <quality> <thing>; <action> the <thing>; <thing> (of|for|by|and|or|before|over|at) <thing>;
  <action> (It|Me|You|Us|That|Them) (Out|In|Up|Down|Later|Twice|Softly|Not|Anyway|Tonight); <thing> (Me|You|It) <quality>; <action> (to|in|at|for|with|like) (the|a|My) <thing>;
  <thing>'s (the|a|My|Your|That) <thing>; (Too|So|Just|Never|Almost|Very|Still) <quality>; <quality> (as|like) (a|the) <thing>; <action> <quality>; <origin> <coined>; <origin> <coined> <quality>; <coined> <thing>; <coined>;
  <quality> <thing>; <quality> <thing>; <quality> <thing>; <thing> <thing>; <thing> (and|&) <thing>; <thing>; <action> It (All|Up|Off|Again|Now|Over|);
  (About|All About|What's the|What's Your|Not Your|Oh My|Hello|Up to|Out of|Ready to|Good to|How's That|More|No More|That's My|It's a) <thing>;
  <action> (the|My|Your|That|a) <thing>; <action> (and|&|'n') <action>; <action> (Me|On|Away|Back|Along|Out|About|This Way); <thing> (No. 5|7|24|101|360|2.0|One|Twelve|X2);
  (Havana|Kyoto|Dublin|Sahara|Brighton|Texas|Nordic|Amalfi|Alaska|Jamaica|Milan|Sydney|Iceland) <thing>; <quality> <quality> <thing>; <thing> (of|in|for|to|on) the <thing>;
  (Lu|Ve|Zo|Ka|Mi|Tre|Bel|Or|Fen|Sol|Ny|Ar)(mo|ra|vi|lo|na|ti|ke)(x|n|ra|lia|s||tron); <thing>(ly|ster|ology|tastic|craft|works|pop)
quality: Wild;Quiet;Lazy;Golden;Early;Happy;Brave;Velvet;Hidden;Lucky;Salty;Bold;Easy;Cosmic;Honest;Rusty;Sunny;Frosty;Secret;Daily;Second;Perfect;Real;Urban;Humble;Electric;Gentle;Rapid;Lost;Mighty;Sweet;Deep;High;Fresh;True;Northern;Midnight;Clever;Busy;Stormy;Fancy;Smooth;Cheeky;Endless;Tidy;Noble;Restless;Better;Free;Double;Absolute;Amber;Arctic;Bare;Bitter;Blind;Broken;Brisk;Calm;Careless;Certain;Civil;Common;Crisp;Curious;Dark;Dead;Dizzy;Dry;Eager;Even;Fair;Fatal;Feral;Fierce;Final;First;Fine;Foolish;Friendly;Grand;Guilty;Hard;Heavy;Holy;Hot;Idle;Inner;Iron;Jolly;Keen;Last;Loud;Low;Loyal;Mad;Major;Mellow;Minor;Modern;Naked;Native;Nice;Odd;Old;Open;Outer;Plain;Polite;Private;Proud;Pure;Rare;Raw;Rough;Royal;Rude;Safe;Sharp;Silent;Simple;Slow;Sly;Sober;Soft;Solid;Sore;Spare;Steady;Strange;Strong;Super;Swift;Tall;Tame;Tough;Twisted;Upper;Vast;Warm;Weird;Wicked;Wise;Young
thing: Fox;Harbour;Ember;Meadow;Comet;Pebble;Summit;Willow;Anchor;Thunder;Orchard;Drift;Hero;Habit;Ritual;Weekend;Morning;Story;Badger;River;Cloud;Spark;Nomad;Compass;Magpie;Honey;Shadow;Party;Rebel;Echo;Fuss;Trouble;Dream;Garden;Captain;Wonder;Marble;Juniper;Rocket;Tide;Hustle;Nest;Riot;Whisper;Maple;Voyage;Signal;Attic;Picnic;Moss;Flint;Otter;Boss;Mood;Point;Deal;Crush;Secret;Business;Friend;Fortune;Storm;Patrol;Circus;Ginger;Bramble;Heron;Timber;Work;Home;Luck;Time;Alibi;Almanac;Apex;Atlas;Avenue;Ballad;Bandit;Banter;Barrel;Beacon;Bishop;Blizzard;Bolt;Bonfire;Border;Bounty;Breeze;Bridge;Brook;Bubble;Buddy;Burrow;Butler;Cactus;Canyon;Carnival;Castle;Chaos;Chapter;Charm;Cinder;Circuit;Citizen;Clover;Cobalt;Copy;Coral;Cottage;County;Coyote;Crater;Crest;Cricket;Crown;Current;Damage;Dawn;Delta;Desert;Detour;Diesel;Dingo;Disco;Dozen;Dragon;Dune;Dusk;Eclipse;Edge;Empire;Encore;Engine;Escape;Fable;Falcon;Favour;Ferry;Fever;Field;Fiesta;Flame;Flurry;Folly;Forest;Forge;Frontier;Galaxy;Gambit;Ghost;Giant;Glacier;Gossip;Granite;Grit;Grove;Guest;Halo;Haven;Hawk;Haze;Heron;Hollow;Horizon;Hunch;Icon;Island;Ivy;Jackpot;Jungle;Karma;Keeper;Kestrel;Kingdom;Knight;Lagoon;Lark;Legend;Lemon;Level;Lotus;Lullaby;Lynx;Mammoth;Manor;Mantra;Matter;Maverick;Mayhem;Memo;Mercy;Mirage;Mischief;Mission;Moment;Monarch;Monday;Moose;Motive;Muse;Myth;Nectar;Needle;Nerve;Nimbus;Notion;Nova;Oasis;Ocean;Office;Omen;Opal;Orbit;Outlaw;Oyster;Panda;Panic;Paradox;Parade;Peak;Pepper;Phantom;Pilot;Pioneer;Pixel;Plume;Poet;Polka;Prairie;Promise;Pulse;Puffin;Quarry;Quest;Quill;Radar;Rally;Ranger;Rascal;Reason;Reef;Remedy;Rhythm;Ridge;Rival;Rogue;Rumour;Saga;Sailor;Scandal;Scout;Season;Sentry;Sequel;Shelter;Sidekick;Siren;Sketch;Slate;Solstice;Sparrow;Sprout;Status;Stranger;Sunset;Swagger;Tango;Tempo;Theory;Thistle;Tiger;Timber;Tonic;Torrent;Trail;Treaty;Trick;Tundra;Twilight;Umbra;Valley;Vault;Venture;Verdict;Viking;Vista;Vortex;Walrus;Wanderer;Warden;Wave;Wish;Wizard;Wolf;Wren;Yonder;Zenith;Zest
action: Shake;Chase;Keep;Take;Bring;Catch;Hold;Make;Turn;Roll;Wrap;Mix;Follow;Own;Love;Rise;Shine;Dream;Wander;Carry;Pick;Find;Call;Save;Spin;Fix;Push;Play;Grab;Snap;Lift;Pass;Beat;Tell;Go;Ask;Bake;Believe;Bend;Blame;Borrow;Bounce;Break;Build;Burn;Climb;Count;Cover;Cross;Cut;Dance;Dig;Draw;Drop;Face;Feed;Fetch;Fly;Forget;Hang;Hide;Hit;Jump;Kick;Kiss;Knock;Lean;Leave;Let;Light;Meet;Miss;Move;Nail;Pour;Pull;Race;Rest;Ride;Run;Sail;Seal;Seize;Share;Skip;Sleep;Slide;Stand;Start;Steal;Stick;Stir;Stop;Swing;Talk;Tempt;Think;Throw;Trust;Try;Wake;Walk;Watch;Wear;Work
extension: Pro;Max;II;Kit;Plus;Lite;Ultra;Pro Max;Duo;XT;Air;Sport;3;Junior;Set;Extreme
bundle: gift set;bundle;subscription;starter kit;gift box;sampler;trio;collection;Gift Set;Club
modifier: everyday;organic;classic;handmade;folding;winter;signature;vintage;kids;heavy duty;botanical;smoked;woodland;recycled;lemon and thyme;sea salt;wildflower;all weather;house;festive
size: mini;small;medium;large;XL;big;little;jumbo;extra large;travel size;full size;regular;(large|small|medium) (blue|green|black|white);family size;pocket size;king size;standard size;smaller;bigger;largest;tiny;baby size;original;normal size
colour: black;white;navy;sage green;red;blush pink;charcoal;mustard;cream;teal;forest green;matte black;grey;lilac;burnt orange;blue;olive;yellow
material: oak;walnut;brass;steel;copper;silver;gold;rose gold;linen;leather;bamboo;sterling silver;cast iron;gold plated
weight: (50|100|125|200|250|340|400|500|750)(g| g|g| grams);(1|2|5|1.5|12)(kg| kg);(4|8|12|16)( oz|oz);(1|2|5)( lb|lb);kilo;half kilo;kilo
volume: (30|50|100|150|250|330|500|750)(ml| ml);(1|2|5|20)(L| litre| liter);(8|12|32) (oz|fl oz);litre;gallon
count: (pack|box|set|case|bag) of (2|3|4|6|8|12|24|six|ten);(2|3|4|6|10|12)(-| )pack;single;dozen;twin pack;(30|60|90) count;six pack
format: refill;mini;travel size;full size;sample;refill pouch;tin;regular;jumbo;glass jar;trial size;value size
length: (10|15|20|28|45|60|120)(cm| cm);(6|8|10|12|18)( inch|in|-inch);(2|3|6|9)(m|ft| ft| metre);long;short
paper: A3;A4;A5;A6;8x10;50x70;framed;unframed;hardback;softcover;lined;dotted
bed: single;double;queen;king;super king;twin;cot size
clothes: size (4|6|8|10|12|14|38|42);XS;XL;XXL;small;medium;large;petite;tall;wide fit
tier: basic;deluxe;wireless;wired;premium;standard;limited edition;(32|64|128)GB;compact;collector's edition
term: (3|6|12)(-| )month;annual;monthly;one year;lifetime;quarterly;(4|8) week
regular: regular;standard;full size;normal;original
currency: >-
  $#;$#;$#;$#;$#;$#;£#;£#;£#;£#;£#;€#;€#;# €;#€;(A|AU|NZ|C|CA|US|S)$#;(CAD|USD|AUD|EUR|GBP|CHF|AED) #;# (USD|AUD|EUR|NZD);# (quid|pounds);# (bucks|dollars);# euros;(Rs |₹|Rs. |R|¥)#;# (kr|zł)
cents: .50;.99;.95;.00;.25;.49;.75;.90
duration: >-
  (2-3|3-5|1-2|2-4|4-6|5-7|7-10|10-14|3–4|6–9|8-12) (working |business |)days; (2 to 3|3 to 5|5 to 7|7 to 12|10 to 15|2 or 3|two to four|three to five) (working |business |)days;
  (2|3|4|5|6|8|10|12|two|three|five|ten) (working |business |)days; (1-2|2-3|2 to 4|3-4|two|three|2|4 to 6) weeks;
  (about a week|a fortnight|48 hours|72 hours|about 10 days|around 5 days|up to 3 weeks|a couple of days|a week or two|under a week|roughly two weeks)
fast_duration: 1-2 (working |business |)days;24 hours;48 hours;(one|1) (working|business) day;(2|two|3) days;2 to 3 days
service: express;express;express;next-day;next day;overnight;same-day;priority;economy
country: >-
  the UK|UK|Britain|the United Kingdom: London|Scotland|Wales|Leeds|Northern Ireland|the Isle of Wight|Glasgow|Shetland|Cornwall;
  the US|the USA|USA|the States|America|the United States: Texas|Portland, Oregon|Hawaii|Alaska|New York|California|Ohio|Puerto Rico|Austin TX|NYC|North Carolina;
  Canada: Toronto|Quebec|British Columbia|Nova Scotia|Calgary|Ontario|BC; Australia|Aus|Oz: Perth|Tasmania|Melbourne|Queensland|NSW|Western Australia;
  New Zealand|NZ: Auckland|Wellington|the South Island; Ireland|the Republic of Ireland: Cork|Galway|Dublin; France: Lyon|Paris|Corsica; Germany: Munich|Berlin|Hamburg;
  Spain: Madrid|the Canary Islands|Mallorca|Tenerife; Italy: Rome|Sicily|Turin; the Netherlands|Holland|Netherlands: Utrecht|Amsterdam; Portugal: Porto|Madeira|the Azores;
  Norway: Oslo|Bergen; Sweden: Malmö|Stockholm; Denmark: Aarhus; Finland: Helsinki; Switzerland: Zurich|Geneva; Poland: Krakow|Warsaw; Greece: Crete|Athens; Austria: Vienna; Belgium: Ghent;
  the Czech Republic|Czechia: Prague; Iceland: Reykjavik; Turkey: Izmir; Japan: Osaka|Tokyo; South Korea|Korea: Seoul; India: Mumbai|Kerala|New Delhi; Singapore|Malaysia: Penang|Kuala Lumpur;
  the Philippines: Manila|Cebu; the UAE|UAE|the United Arab Emirates: Dubai|Abu Dhabi; Saudi Arabia|Qatar|Israel: Riyadh|Doha; South Africa: Cape Town|Durban; Nigeria: Lagos; Kenya: Nairobi;
  Brazil: São Paulo|Rio; Mexico: Oaxaca|Mexico City; Peru: Lima; Chile: Santiago; Argentina: Buenos Aires; Thailand: Bangkok; China: Hong Kong|Shanghai; Indonesia: Bali|Jakarta;
  Costa Rica: San José; Trinidad and Tobago: Port of Spain; Romania: Cluj; Croatia: Zagreb; Pakistan: Lahore; Morocco: Rabat; Sri Lanka: Colombo; Vietnam: Hanoi; Egypt: Cairo
area: the EU;Europe;mainland Europe;Asia;South America;the Middle East;Scandinavia;the Caribbean;Africa;PO boxes;a PO box;(military|APO|BFPO|APO/FPO) addresses;the Channel Islands;Jersey;the Isle of Man;Malta;Guam;BFPO;an APO address;an army base;a parcel locker;Guernsey;the Faroe Islands;Gibraltar;the Gulf
region: >-
  the EU|Europe: Malta|Cyprus|Greece|Bulgaria|Finland|Ireland; the UK: Northern Ireland|the Highlands|the Scottish islands|Orkney|the Isles of Scilly;
  the US|the USA|the States: Alaska|Hawaii|Puerto Rico|California|Utah; Canada: Yukon|Nunavut|Quebec|Newfoundland; Australia: Tasmania|WA|the Northern Territory;
  Europe: Norway|Switzerland|Iceland|Ukraine|Serbia; Asia: China|India|Japan|Nepal; Spain: the Canaries|the Balearics|Ceuta; South America: Brazil|Bolivia|Venezuela; New Zealand|NZ: Stewart Island|the Chatham Islands
home: the (mainland UK|contiguous US|contiguous states|lower 48|continental US|UK mainland);mainland (Spain|France|Australia|Portugal|Britain)
retailer: >-
  (Target|Walmart|Costco|Whole Foods|REI|Nordstrom|Best Buy|Macy's|Trader Joe's|Kroger|Home Depot|Urban Outfitters|Barnes & Noble|Petco|Amazon|Etsy);
  (John Lewis|Tesco|Waitrose|Selfridges|Argos|Sainsbury's|M&S|Harrods|Liberty|Waterstones|Halfords|Next|Asda|Aldi|Lidl|Ocado|Pets at Home);
  (Myer|David Jones|Coles|Woolworths|Bunnings|Kmart|Canadian Tire|Loblaws|Decathlon|Carrefour|Galeries Lafayette|IKEA|Dunnes|Zalando);
  <thing> (&|and) (Co|Sons|<thing>); <quality> <thing> (Store|Market|Supply|Deli|Books|Goods|); (Miller|Patel|Rosie|Hartley|Okafor|Murphy|Lena)'s (General Store|Emporium|Hardware|Pantry|)
town: Bristol;Manchester;Edinburgh;York;Cardiff;Belfast;Bath;Norwich;Milton Keynes;St Albans;Chicago;Denver;Seattle;San Diego;Boston;Salt Lake City;Nashville;LA;Atlanta;Vancouver;Montreal;Ottawa;Brisbane;Adelaide;Hobart;Christchurch;Limerick;Antwerp;Cologne;Barcelona;Reading;Newcastle;Santa Fe;Rotterdam
day: Monday;Tuesday;Wednesday;Thursday;Friday;Saturday;Sunday;Sunday
month: January;February;March;April;May;June;July;August;September;October;November;December;Jan;Oct;Nov;Dec
date: (1|3|9|14|22|28|30) <month>;<month> (2|5|12|15|21|30);the (1st|3rd|10th|15th|22nd|31st);<month> (4th|18th|23rd);<day> <month> (6|11|19|27);<day> the (8th|16th|24th);(3|6|10)/(4|12|20)
until: (until|till|through|thru) (<day>|<date>);until (<day>|<date>);until midnight( <day>| tonight|);(today|tonight|this week|this weekend|this month) only;this (weekend|week|month);until the end of (the month|<month>|the week);for the next (24 hours|48 hours|3 days|two weeks);for (one week|3 days) only;until (Christmas|New Year|tomorrow);all <month>;while stocks last
sale: (flash|summer|spring|winter|birthday|Black Friday|clearance|January|holiday|warehouse) sale;(launch|introductory|special|Easter) offer;(Cyber Monday|anniversary) (deal|promo)
person: Sam;Priya;Jo;Marcus;Elena;Tom;Aisha;Kit;Noor;Dani;Ben;Yuki
relative: mum;dad;sister;brother;partner;nan;boss;best friend;niece;husband;wife;roommate;mom;son;daughter;cousin
emoji: 😊;✨;🙌;💛;🎉;😅;🌿;👍;😍;🙏;🔥;📦;👀;x
link: (shop|store|www).example.com/(shop|products|p/4471|faq|help);https://example.com/(new|all|delivery);the link in our bio;our website
hm: how much;how much;how much;how much;hm;how mch;hw much
is: is;is;is;is;is;costs;comes to;goes for;retails at;is priced at;will set you back;sells for;is just;is only;comes in at;is currently;would be;runs;is yours for;works out at
its: it's;it's;it's;it is;that's;that one's;that one is;this one is;they're;those are;it costs;it'll be;that would be;it's just;it's only
ship: ship;ship;ship;deliver;deliver;post;send
shipping: shipping;shipping;delivery;delivery;postage
sorry: sorry;I'm afraid;unfortunately;sadly;so sorry;apologies
av: the {v} {a};the {v} {a};the {a} {v};the {a} in {v};the {a} in the {v};a {v} {a};the {v} (version|size|one) of the {a};the {a} «{v}»;{a} {v};{v} {a};a {v} of the {a};the {a}, {v}
ta: the {a};the {a};the {a};the {a};your {a};{a};{a};a {a};the new {a};that {a};ur {a}
ba: the {a};the {a};{a};our {a}
unit: each;each;(a|per) month;(a|per) year;per (metre|person|box|pair|panel|delivery|item|square foot|week|night);(plus|including|excluding|before) (VAT|tax|GST);a pair;apiece;every (4 weeks|quarter);plus (sales tax|fitting);for members;with a subscription;when you buy (two|3) or more;billed annually;if you (pre-order|collect in person|bring your own jar)
limit: mainland (addresses |)only;(metro|urban|residential) (areas|addresses) only;excluding (furniture|bulky items|remote areas|oversized orders);plus (customs|duties|import tax|any customs fees);for (orders|parcels) under (2kg|5 lb|10 kg);per (item|parcel|box);for (members|subscribers) only;on weekdays only
time_limit: if you order (before|by) (noon|2pm|1 pm|midday|11am|3pm);once it clears customs;mainland (addresses |)only;(excluding|not counting) (weekends|bank holidays|public holidays);for in-stock items( only|);(metro|city) (areas|addresses) only;plus customs clearance;weekdays only
free_limit: excluding (furniture|bulky items|gift cards|sale items|subscriptions);mainland (addresses |)only;(after|before) (discounts|tax);for (members|account holders) only;on full-price items( only|);online orders only
coined: (Al|Bar|Cas|Dor|El|Gua|Hal|Ish|Kir|Lom|Mar|Nye|Ort|Pal|Ros|Sant|Tar|Ul|Wen|Yar)(a|e|i|o|u|am|en|ir|ol)(ba|che|do|ga|ji|ka|la|mo|ndo|ri|ta|zu)
origin: Peru;Nepal;Sicily;Ceylon;Ghana;Bolivia;Oregon;Cornish;Welsh;Java;Sumatra;Tuscan;Morocco;Ecuador;Assam
