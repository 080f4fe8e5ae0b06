/**
 * The Moses tokeniser's non-breaking prefixes, after which a full stop stays with its word. From sacremoses 0.2.0 (MIT;
 * see LICENSE-sacremoses), for the languages and entries that OmniSTEval's tokeniser has. Left out are those with a
 * capital, which lower-cased text never meets, and those with a full stop inside, which a general rule covers.
 * A list is empty where that tokeniser's copy of it has no effect.
 */
export const ABBREVIATIONS: Readonly<Record<string, string>> = {
  ca: ``,
  cs: `prof doc abt ad aj angl anon apod atd atp aut bd biogr cca cit cizojaz col čes čín čj ed facs fasc fol fot
    franc hist hl hrsg ibid il ind jap jhdt jv koed kol korej kl krit lat lit maď mj mp násl např nepubl něm no nr
    okr odd odp obr opr orig phil pl pokrač pol port pozn přel přeprac příl pseud pt red repr resp revid rkp roč
    roz rozš samost sect sest seš sign sl srv stol sv šk špan tab tis tj tř tzv univ uspoř vol vs vyd vyobr zal
    zejm zkr zprac zvl než abl absol adj adv ak akt alch amer anat anglosas arab arch archit arg astr astrol att
    bás belg bibl biol boh bot bulh círk csl č čas dat děj dep dět dial dór dopr dosl ekon epic etnonym eufem f
    fam fem fil film form fr fut fyz gen geogr geol geom germ gram hebr herald hovor hud hut chcsl chem ie imp
    impf indoevr inf instr interj ión iron it kanad katalán klas kniž komp konj konkr kř kuch lék les lid liturg
    lok log m mat meteor metr mod ms mysl n náb námoř neklas nesklon nom ob obch obyč ojed opt part pas pejor pers
    pf plpf práv prep předl přivl r rcsl refl reg ř řec s samohl sg souhl spec srov stfr střv stsl subj subst
    superl sz táz tech telev teol trans typogr var vedl verb voj vok vůb vulg výtv vztaž zahr zájm zast zeměd zř
    dl sport horn pomn ev slang nprap dop st tzn p br čp ml vč kr mld hod popř ap event rus slov rum švýc hor dol`,
  de: `a b c d e f g h i j k l m n o p q r s t u v w x y z ii iii iv vi vii viii ix xi xii xiii xiv xv xvi xvii xviii
    xix xx bzw vs usw etc ggf vgl sogen ff sog evtl spp sen jun dgl dergl zzt usf bzgl pp ca 1 2 3 4 5 6 7 8 9 10
    11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47
    48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64 65 66 67 68 69 70 71 72 73 74 75 76 77 78 79 80 81 82 83 84
    85 86 87 88 89 90 91 92 93 94 95 96 97 98 99`,
  el: `άγν άγ άκλ άνθρ άπ άρθρ άρν άρ άτ άψ ά έκδ έκφρ έμψ έτ ίδ αβεστ αβησσ αγγλ αγγ αδημ αεροναυτ αερον αεροπ αθλητ
    αθλ αθροιστ αιγυπτ αιγ αιτιολ αιτ αι ακαδ ακκαδ αλβ αλλ αλφαβητ αμα αμερικ αμερ αμετάβ αμτβ αμφιβ αμφισβ αμφ
    αμ ανάλ ανάπτ ανάτ αναβ αναδαν αναδιπλασ αναδιπλ αναδρ αναλ αναν ανασυλλ ανατολ ανατομ ανατυπ ανατ αναφορ αναφ
    ανδρων ανθρωπολ ανθρωπ ανθ ανομ αντίτ αντδ αντιγρ αντιθ αντικ αντιμετάθ αντων αντ ανωτ ανόργ ανών αορ απαρέμφ
    απαρφ απαρχ απαρ απλολ απλοπ αποβ αποηχηροπ αποθ αποκρυφ αποφ απρμφ απρφ απρόσ απόδ απόλ απόσπ απόφ αραβοτουρκ
    αραβ αραμ αρβαν αργκ αριθμτ αριθμ αριθ αρκτικόλ αρκ αρμεν αρμ αρνητ αρσ αρχαιολ αρχιτεκτ αρχιτ αρχκ αρχ
    αρωμουν αρωμ αρ ασσυρ αστρολ αστροναυτ αστρον αττ αυστραλ αυτοπ αυτ αφγαν αφηρ αφομ αφρικ αχώρ αόρ α/α α0 βαθμ
    βαθ βαπτ βασκ βεβαιωτ βεβ βεδ βενετ βεν βερβερ βιβλγρ βιολ βιομ βιοχημ βιοχ βλάχ βλ βοταν βοτ βουλγαρ βουλγ
    βούλ βραζιλ βρετον βόρ γαλλ γενικότ γενοβ γεν γερμαν γερμ γεωγρ γεωλ γεωμετρ γεωμ γεωπ γεωργ γλυπτ γλωσσολ
    γλωσσ γλ γνμδ γνμ γνωμ γοτθ γραμμ γραμ γρμ γρ γυμν δίδες δίκ δίφθ δαν δεικτ δεκατ δηλ δημογρ δημοτ δημώδ δημ
    διάγρ διάκρ διάλεξ διάλ διάσπ διαλεκτ διατρ διαφ διαχ διδα διεθν διεθ δικον διστ δισύλλ δισ διφθογγοπ δογμ δολ
    δοτ δρμ δρχ δρ(α) δωρ δ εβρ εγκλπ εδ εθνολ εθν ειδικότ ειδ εικ ειρ εισ εκατοστμ εκατοστ εκατ εκδ εκκλησ εκκλ
    εκ ελλην ελλ ελνστ ελπ εμβ εμφ εναλλ ενδ ενεργ ενεστ ενικ ενν εν εξέλ εξακολ εξομάλ εξ εο επέκτ επίδρ επίθ
    επίρρ επίσ επαγγελμ επανάλ επανέκδ επιθ επικ επιμ επιρρ επιστ επιτατ επιφ επών επ εργ ερμ ερρινοπ ερωτ ετρουσκ
    ετυμ ετ ευφ ευχετ εφ εύχρ ε/υ ε0 ζωγρ ζωολ ηθικ ηθ ηλεκτρολ ηλεκτρον ηλεκτρ ημίτ ημίφ ημιφ ηχηροπ ηχηρ ηχομιμ
    ηχ η θέατρ θεολ θετ θηλ θρακ θρησκειολ θρησκ θ ιαπων ιατρ ιδιωμ ιδ ινδ ιραν ισπαν ιστορ ιστ ισχυροπ ιταλ
    ιχθυολ ιων κάτ καθ κακοσ καν καρ κατάλ κατατ κατωτ κατ κα κελτ κεφ κινεζ κινημ κλητ κλιτ κλπ κλ κν κοινωνιολ
    κοινων κοπτ κουτσοβλαχ κουτσοβλ κπ κτγ κτην κτητ κτλ κτ κυριολ κυρ κύρ κ λέξ λαογρ λαπ λατιν λατ λαϊκότρ λαϊκ
    λετ λιθ λογιστ λογοτ λογ λουβ λυδ λόγ λ μέλλ μέσ μαθημ μαθ μαιευτ μαλαισ μαλτ μαμμων μεγεθ μεε μειωτ μελ μεξ
    μεσν μεσογ μεσοπαθ μεσοφ μετάθ μεταβτ μεταβ μετακ μεταπλ μεταπτωτ μεταρ μεταφορ μετβ μετεπιθ μετεπιρρ μετεωρολ
    μετεωρ μετον μετουσ μετοχ μετρ μετ μητρων μηχανολ μηχ μικροβιολ μογγολ μορφολ μουσ μπενελούξ μσνλατ μσν μτβ
    μτγν μτγ μτφρδ μτφρ μτφ μτχ μυθ μυκην μυκ μφ μ μ0 ναυτ νεοελλ νεολατιν νεολατ νεολ νεότ νλατ νομ νορβ νοσ νότ
    ν οικοδ οικολ οικον οικ ολλανδ ολλ ομηρ ομόρρ ονομ ον οπτ ορθογρ ορθ οριστ ορυκτολ ορυκτ ορ οσετ οσκ ουαλ
    ουγγρ ουδ ουσιαστικοπ ουσιαστ ουσ πίν παθητ παθολ παθ παιδ παλαιοντ παλαιότ παλ παππων παράγρ παράγ παράλλ
    παράλ παραγ παρακ παραλ παραπ παρατ παρβ παρετυμ παροξ παρων παρωχ παρ πατριδων πατρων πβ περιθ περιλ περιφρ
    περσ περ πιθ πληθ πληροφ ποδ ποιητ πολιτ πολλαπλ πολ πορτογαλ πορτ ποσ πρακριτ πρβλ πρβ πργ πρκμ πρκ πρλ προέλ
    προβηγκ προελλ προηγ προθεμ προπαραλ προπαροξ προπερισπ προσαρμ προσηγορ προσταχτ προστ προσφών προσ προτακτ
    προφ προχωρ πρτ πρόθ πρόσθ πρόσ πρότ πρ πτ πυ π ρήμ ρίζ ρηματ ρητορ ριν ρουμ ρωμ ρωσ ρ σανσκρ σαξ σελ σερβοκρ
    σερβ σημασιολ σημδ σημειολ σημερ σημιτ σημ σκανδ σκυθ σκωπτ σλαβ σλοβ σουηδ σουμερ σουπ σπάν σπανιότ σπ σσ
    στατ στερ στιγμ στιχ στρέμ στρατιωτ στρατ στ συγγ συγκρ συγκ συμπερ συμπλεκτ συμπλ συμπροφ συμφυρ συμφ συνήθ
    συνίζ συναίρ συναισθ συνδετ συνδ συνεκδ συνηρ συνθετ συνθ συνοπτ συντελ συντομογρ συντ συν συρ σχημ σχ σύγκρ
    σύμπλ σύμφ σύνδ σύνθ σύντμ σύντ σ σ/β τακτ τελ τετρ τεχνλ τεχνολ τεχν τεύχ τηλεπικ τηλεόρ τιμ τον τοπογρ τοπων
    τοπ τοσκ τουρκ τοχ τριτοπρόσ τροποπ τροπ τσεχ τσιγγ ττ τυπ τόμ τόνν τ υβρ υπερθ υπερσ υπερ υπεύθ υποθ υποκορ
    υποκ υποσημ υποτ υποφ υποχωρ υπόλ υπόχρ υπ υστλατ υψόμ υψ φάκ φαρμακολ φαρμ φιλολ φιλοσ φιλοτ φινλ φοινικ
    φράγκ φρανκον φριζ φρ φυλλ φυσιολ φυσ φωνηεντ φωνητ φωνολ φων φωτογρ φ χαμιτ χαρτόσ χαρτ χασμ χαϊδ χγφ χειλ
    χεττ χημ χιλ χλγρ χλγ χλμ χλσγρ χλστγρ χλστμ χλ χργρ χρημ χρον χρ χφ ψευδ ψυχαν ψυχιατρ ψυχολ ψυχ ωκεαν όμ όν
    ύψ`,
  en: `v vs rev`,
  es: `a/c adj admón afmo apdo av c cap cm cta dcha doc ej entlo esq etc grs izq kg km mg mm núm p ptas pág págs s
    vid vol`,
  fi: `alik alil amir apul arkkit ass assist dipl dos erikoiseläinl erikoishammasl erikoisl erikoist evp fil ft
    hallinton hallintot hammaslääket jatk jääk kansaned kapt kenr kers kirjeenv kom komm konst korpr luutn maist
    maj neuv nimim prof pääll res san siht suom sähköp säv toht toim tuom ups vänr vääp ylik ylil ylim ylimatr
    yliop yliopp ylip yliv ent esim huom ilm l mm myöh nk nyk par po t v`,
  fr: `a b c d e f g h i j k l m n o p q r s t u v w x y z art ann apr av auj lib boul ca cf chap contr dir éd env al
    etc ex fasc fém fig fr hab ibid id inf masc ms n/réf pl pp sec sect sing sq sqq suiv sup suppl tél vb vol vs`,
  hu: `dr kb vö pl ca min max ún prof de du`,
  is: `a b c d e f g h i j k l m n o p q r s t u v w x y z ^ í á ó æ afs al alm alg andh ath aths atr ao au aukaf áfn
    áhrs ákv bh bls dr et ef efn ennfr eink end erl fél fskj fh físl fl fn fo forl frb frl frh frt fsl fsh fs fsk
    fst ft fv fyrrn fyrrv germ gm gr hdl hdr hf hl hlsk hljsk hljv hljóðv hr hv hvk holl höf hk hrl ísl kaf kap kk
    kg km kl klst kr kt kgúrsk kvk leturbr lh lo ltr mlja mljó millj mm mms miðm mgr mst mín nf nh nhm nl nk nmgr
    no núv nt ohf ófn ób óákv pfn pr samb samhlj samn sbr sek sérn sf sfn sh sk skv sl sn so samþ shlj sign skál
    st stk sþ teg tbl tfn tl tvíhlj tvt till to umr uh us uppl útg vb vh vkf vl vlf vmf 8vo vsk vth þt þf þjs þgf
    þlt þolm þm þml þýð`,
  it: `acc banc corr dott ecc fatt gg int lett ogg on post pp racc ric seg sgg ss tel v vs rev`,
  lv: `dr med prof inž vietn pārb vec inv sk spec vienk virz māksl mūz akad soc galv vad sertif folkl hum`,
  nl: `bacc bc bgen dhr dr drs ds eint fa fam gen genm ing ir jhr jkvr jr kand kol lgen lkol maj mevr mr plv prof
    ritm tint bijv bijz bv ev nrs`,
  pl: `adw afr akad al am amer arch art artyst astr austr bałt bdb bł bm br bryg bryt centr ces chem chiń chir cyg
    cyw cyt czes czw cd czyt ćw ćwicz daw dcn dekl demokr det diec dł dn dot dol dop dost dosł ds dst duszp dypl
    egz ekol ekon elektr em ew fab farm fot fr gat gastr geogr geol gimn głęb gm godz górn gosp gr gram hist hiszp
    hr hot id in im iron jn kard kat katol kk kol kl kpc kpt kr krak kryt kult laic łac niem woj nb np pol pow pt
    ps cdn jw ryc rys tj tzw tzn zob ang ub ul pw pn pl k n ww wł ur zm żyd żarg żyw wył bp wyst tow o sp st
    spółdz społ spółgł stoł stow zn zew zewn zdr zazw zast zaw zał zal zam zak zakł zagr zach lek med mec doc dyw
    dyr inż mgr dh dr p red prof prok hab płk nadkom podkom ks gen por reż przyp śp św szer tel poz pok oo najśw`,
  pt: `a b c d e f g h i j k l m n o p q r s t u v w x y z ii iii iv vi vii viii ix xi xii xiii xiv xv xvi xvii xviii
    xix xx adj adm adv art cit col con corp cpl dr dra dras drs eng enga engas engos ex exo exmo fig op prof sr
    sra sras srs sto vs rev`,
  ro: `dpdv etc șamd dl d-na dvs pt`,
  ru: ``,
  sk: `prof obr č absol adj admin adr adv advok afr ak akad akc akuz et al alch amer anat angl anglosas anorg ap apod
    arch archeol archit arg art astr astrol astron atp atď austr aut belg bibl biol bot bud bás býv cest chem cirk
    csl čs dat dep det dial diaľ dipl distrib dokl dosl dopr dram duš dv dvojčl dór ekol ekon el elektr
    elektrotech energet epic est etc etonym eufem európ ev evid expr fa fam farm fem feud fil filat filoz fi fon
    form fot fr franc fraz fut fyz fyziol garb gen genet genpor geod geogr geol geom germ gr gréc gréckokat hebr
    herald hist hlav hosp hromad hud hypok ident imp impf indoeur inf inform instr int interj inšt inštr iron jap
    jaz jedn juhoamer juhových juhozáp juž kanad kanc kapit kpt kart katastr knih kniž komp konj konkr kozmet
    krajč kresť kt kuch lat latinskoamer lek lex lingv lit litur log lok max maď medzinár mest metr mil min miner
    ml mld mn mod mytol napr nar nasl nedok neg negat neklas nem neodb neos neskl nesklon nespis nespráv neved než
    niekt niž nom náb nákl námor nár obch obj obv obyč obč občian odb odd ods ojed okr opt opyt org os osob ot
    ovoc par part pejor pers pf pl pod podst pokl polit politol polygr pomn popl por porad porov posch potrav použ
    poz pozit poľ poľno poľnohosp poľov pošt pož prac predl pren prep preuk priezv privl práv príd príj prík príp
    prír prísl príslov príč psych publ pís písm pôv refl reg rep resp rozk rozlič rozpráv roč ryb rádiotech rím
    samohl semest sev severoamer severových severozáp sg skr skup sl soc soch sociol sp spol spoloč spoluhl správ
    spôs st star starogréc starorím stol stor str stredoamer stredoškol subj subst superl sv sz súkr súp súvzť tal
    tech tel telef teles telev teol trans turist tuzem typogr tzn tzv ukaz ul umel univ ust ved vedľ verb veter
    vin viď vl vod vodohosp pnl vulg vyj vys vysokoškol vzťaž vôb vých výd výrob výsk výsl výtv výtvar význ včel
    vš všeob zahr zar zariad zast zastar zastaráv zb zdravot združ zjemn zlat zn zool zr zried zv záhr zák zákl
    zám záp západoeur zázn územ účt čast čes čl čísl živ pr fak`,
  sl: ``,
  sv: `dvs etc from iaf jfr kl kr mao mfl mm osv pga tex tom vs`,
  ta: `ர திரு ஏ பீ சீ டீ ஈ ஐ கே ஓ யூ வீ வை`,
};
