BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE hands (
	owner BIGINT NOT NULL, 
	"key" TEXT NOT NULL, 
	name TEXT NOT NULL, 
	note TEXT NOT NULL, 
	keywords TEXT NOT NULL, 
	token TEXT NOT NULL, 
	server BIGINT, 
	size INTEGER NOT NULL, 
	saved_at BIGINT NOT NULL, 
	CONSTRAINT pk_hands PRIMARY KEY (owner, "key"), 
	CONSTRAINT fk_hands_token FOREIGN KEY(token) REFERENCES questions (token)
);
INSERT INTO "hands" VALUES(4611686018427387905,'postmortem 0','Postmortem 0','','postmortem 0','G0hccONzI6jq',4611686018427387913,385,1800000000);
INSERT INTO "hands" VALUES(4611686018427387905,'postmortem 1','Postmortem 1','','postmortem 1','mWJAiLYsk9YY',4611686018427387913,387,1800000000);
INSERT INTO "hands" VALUES(4611686018427387905,'postmortem 2','Postmortem 2','','postmortem 2','-fty7AjYUc0c',4611686018427387913,377,1800000000);
INSERT INTO "hands" VALUES(4611686018427387905,'postmortem 3','Postmortem 3','','postmortem 3','tPPmilXhzEy_',4611686018427387913,719,1800000000);
INSERT INTO "hands" VALUES(4611686018427387905,'postmortem 4','Postmortem 4','','postmortem 4','iv09oz1QAO56',4611686018427387913,736,1800000000);
INSERT INTO "hands" VALUES(4611686018427387905,'board 0 ♠','Board 0 ♠','club night','board 0 ♠ club night','LilK4KjLrmKK',NULL,104,1800000000);
INSERT INTO "hands" VALUES(4611686018427387905,'board 1 ♠','Board 1 ♠','club night','board 1 ♠ club night','LilK4KjLrmKK',NULL,104,1800000000);
INSERT INTO "hands" VALUES(4611686018427387905,'board 2 ♠','Board 2 ♠','club night','board 2 ♠ club night','LilK4KjLrmKK',NULL,104,1800000000);
INSERT INTO "hands" VALUES(4611686018427387905,'board 3 ♠','Board 3 ♠','club night','board 3 ♠ club night','LilK4KjLrmKK',NULL,104,1800000000);
INSERT INTO "hands" VALUES(4611686018427387905,'board 4 ♠','Board 4 ♠','club night','board 4 ♠ club night','LilK4KjLrmKK',NULL,104,1800000000);
INSERT INTO "hands" VALUES(4611686018427387905,'board 5 ♠','Board 5 ♠','club night','board 5 ♠ club night','LilK4KjLrmKK',NULL,104,1800000000);
INSERT INTO "hands" VALUES(4611686018427387905,'board 6 ♠','Board 6 ♠','club night','board 6 ♠ club night','LilK4KjLrmKK',NULL,104,1800000000);
CREATE TABLE history (
	id INTEGER NOT NULL, 
	owner BIGINT NOT NULL, 
	token TEXT NOT NULL, 
	size INTEGER NOT NULL, 
	asked_at BIGINT NOT NULL, 
	CONSTRAINT pk_history PRIMARY KEY (id), 
	CONSTRAINT fk_history_token FOREIGN KEY(token) REFERENCES questions (token)
);
INSERT INTO "history" VALUES(1,4611686018427387905,'XJKIDKJSaAW9',55,1800000000);
INSERT INTO "history" VALUES(2,4611686018427387905,'dkiaw3w-KBkS',98,1800000000);
INSERT INTO "history" VALUES(3,4611686018427387905,'40kbCoqIQfa9',97,1800000000);
INSERT INTO "history" VALUES(4,4611686018427387905,'F0CrA4bUKVf-',83,1800000000);
INSERT INTO "history" VALUES(5,4611686018427387905,'czoUKCzAk2jk',87,1800000000);
INSERT INTO "history" VALUES(6,4611686018427387905,'yCVYBvQFFtSZ',69,1800000000);
INSERT INTO "history" VALUES(7,4611686018427387905,'ZzZBMvy-c_Ze',82,1800000000);
INSERT INTO "history" VALUES(8,4611686018427387905,'e1Cd3Gao621c',86,1800000000);
INSERT INTO "history" VALUES(9,4611686018427387905,'duQSFo-bXG4Z',60,1800000000);
INSERT INTO "history" VALUES(10,4611686018427387905,'wGvyAuXChg3D',90,1800000000);
INSERT INTO "history" VALUES(11,4611686018427387905,'XZZ35pcUAueK',63,1800000000);
INSERT INTO "history" VALUES(12,4611686018427387905,'5KGeiQNTQVxL',73,1800000000);
INSERT INTO "history" VALUES(13,4611686018427387905,'qRb8zzX4UBpL',90,1800000000);
INSERT INTO "history" VALUES(14,4611686018427387905,'Y2cH5CZIJv5z',90,1800000000);
INSERT INTO "history" VALUES(15,4611686018427387905,'SDhIrZIXbyoc',67,1800000000);
INSERT INTO "history" VALUES(16,4611686018427387905,'wPgMkb-oXDUc',94,1800000000);
INSERT INTO "history" VALUES(17,4611686018427387905,'p-5PjtfuPJIx',75,1800000000);
INSERT INTO "history" VALUES(18,4611686018427387905,'vaAj-v0Jo8Tz',71,1800000000);
INSERT INTO "history" VALUES(19,4611686018427387905,'4v13E1UmRsCE',61,1800000000);
INSERT INTO "history" VALUES(20,4611686018427387905,'XbDVQ2pYBswZ',63,1800000000);
INSERT INTO "history" VALUES(21,4611686018427387905,'uhgVbTQ8ZAUQ',126,1800000000);
INSERT INTO "history" VALUES(22,4611686018427387905,'C2ZbrkE_TsAk',95,1800000000);
INSERT INTO "history" VALUES(23,4611686018427387905,'LPOZF5dVbxSI',110,1800000000);
INSERT INTO "history" VALUES(24,4611686018427387905,'gjY6rh-8qpgw',85,1800000000);
INSERT INTO "history" VALUES(25,4611686018427387905,'4I6Rui1klJwM',53,1800000000);
INSERT INTO "history" VALUES(26,4611686018427387905,'GdoC7k3yuo1S',83,1800000000);
INSERT INTO "history" VALUES(27,4611686018427387905,'uMz6FS6yPPOA',60,1800000000);
INSERT INTO "history" VALUES(28,4611686018427387905,'n_5qOeks9odh',77,1800000000);
INSERT INTO "history" VALUES(29,4611686018427387905,'sk6aU755aG7f',81,1800000000);
INSERT INTO "history" VALUES(30,4611686018427387905,'-w8v7HRWK7b0',111,1800000000);
INSERT INTO "history" VALUES(31,4611686018427387905,'NR7-k7WZ7-OP',75,1800000000);
INSERT INTO "history" VALUES(32,4611686018427387905,'JnMzLai7ejwj',74,1800000000);
INSERT INTO "history" VALUES(33,4611686018427387905,'G0hccONzI6jq',373,1800000000);
INSERT INTO "history" VALUES(34,4611686018427387905,'mWJAiLYsk9YY',375,1800000000);
INSERT INTO "history" VALUES(35,4611686018427387905,'-fty7AjYUc0c',365,1800000000);
INSERT INTO "history" VALUES(36,4611686018427387905,'tPPmilXhzEy_',707,1800000000);
INSERT INTO "history" VALUES(37,4611686018427387905,'iv09oz1QAO56',724,1800000000);
INSERT INTO "history" VALUES(38,4611686018427387905,'LilK4KjLrmKK',83,1800000000);
CREATE TABLE questions (
	token TEXT NOT NULL, 
	owner BIGINT, 
	body TEXT NOT NULL, 
	line TEXT NOT NULL, 
	title TEXT NOT NULL, 
	keywords TEXT NOT NULL, 
	revealed BOOLEAN NOT NULL, 
	used_at BIGINT NOT NULL, 
	CONSTRAINT pk_questions PRIMARY KEY (token)
);
INSERT INTO "questions" VALUES('XJKIDKJSaAW9',4611686018427387905,'{"command":"split","options":{"missing":6},"version":1}','/split missing:6','6 cards missing','6 cards missing /split missing:6',0,1800000000);
INSERT INTO "questions" VALUES('dkiaw3w-KBkS',4611686018427387905,'{"command":"split","options":{"known":"5-2","missing":6,"split":"2-4","working":true},"version":1}','/split missing:6 known:5-2 split:2-4 working:true','6 cards missing','6 cards missing /split missing:6 known:5-2 split:2-4 working:true',0,1800000000);
INSERT INTO "questions" VALUES('40kbCoqIQfa9',4611686018427387905,'{"command":"finesse","options":{"known":"2-6","lho":"xx","missing":"Qxxx","rho":"x"},"version":1}','/finesse missing:Qxxx lho:xx rho:x known:2-6','Missing Qxxx','missing qxxx qxxx /finesse missing:qxxx lho:xx rho:x known:2-6',0,1800000000);
INSERT INTO "questions" VALUES('F0CrA4bUKVf-',4611686018427387905,'{"command":"finesse","options":{"lho":"xx","missing":"QJxx","rho":"J"},"version":1}','/finesse missing:QJxx lho:xx rho:J','Missing QJxx','missing qjxx qjxx /finesse missing:qjxx lho:xx rho:j',0,1800000000);
INSERT INTO "questions" VALUES('czoUKCzAk2jk',4611686018427387905,'{"command":"finesse","options":{"lho":"xx","missing":"KQxxxxx","rho":"Q!"},"version":1}','/finesse missing:KQxxxxx lho:xx rho:Q!','Missing KQxxxxx','missing kqxxxxx kqxxxxx /finesse missing:kqxxxxx lho:xx rho:q!',0,1800000000);
INSERT INTO "questions" VALUES('yCVYBvQFFtSZ',4611686018427387905,'{"command":"suit","options":{"dummy":"AJ9","hand":"xxx"},"version":1}','/suit dummy:AJ9 hand:xxx','AJ9 opposite 432','aj9 opposite 432 aj9 432 /suit dummy:aj9 hand:xxx',0,1800000000);
INSERT INTO "questions" VALUES('ZzZBMvy-c_Ze',4611686018427387905,'{"command":"suit","options":{"dummy":"KJ43","hand":"A952","tricks":3},"version":1}','/suit dummy:KJ43 hand:A952 tricks:3','KJ43 opposite A952','kj43 opposite a952 kj43 a952 /suit dummy:kj43 hand:a952 tricks:3',0,1800000000);
INSERT INTO "questions" VALUES('e1Cd3Gao621c',4611686018427387905,'{"command":"suit","options":{"dummy":"AKJT9","hand":"5432","known":"2-6"},"version":1}','/suit dummy:AKJT9 hand:5432 known:2-6','AKJT9 opposite 5432','akjt9 opposite 5432 akjt9 5432 /suit dummy:akjt9 hand:5432 known:2-6',0,1800000000);
INSERT INTO "questions" VALUES('duQSFo-bXG4Z',4611686018427387905,'{"command":"higherpair","options":{"pair":"JJ"},"version":1}','/higherpair pair:JJ','A higher pair than JJ','a higher pair than jj jj jacks /higherpair pair:jj',0,1800000000);
INSERT INTO "questions" VALUES('wGvyAuXChg3D',4611686018427387905,'{"command":"higherpair","options":{"opponents":5,"pair":"77","simulate":true},"version":1}','/higherpair pair:77 opponents:5 simulate:true','A higher pair than 77','a higher pair than 77 77 sevens /higherpair pair:77 opponents:5 simulate:true',0,1800000000);
INSERT INTO "questions" VALUES('XZZ35pcUAueK',4611686018427387905,'{"command":"higherpair","options":{"view":"error"},"version":1}','/higherpair view:error','A higher pair, for every pair','a higher pair, for every pair /higherpair view:error',0,1800000000);
INSERT INTO "questions" VALUES('5KGeiQNTQVxL',4611686018427387905,'{"command":"outs","options":{"board":"7h6h2c","hand":"9h8h"},"version":1}','/outs hand:9h8h board:7h6h2c','Outs for 9♥ 8♥ on 7♥ 6♥ 2♣','outs for 9♥ 8♥ on 7♥ 6♥ 2♣ 9h8h 7h6h2c /outs hand:9h8h board:7h6h2c',0,1800000000);
INSERT INTO "questions" VALUES('qRb8zzX4UBpL',4611686018427387905,'{"command":"outs","options":{"bet":"50","outs":9,"pot":"100","street":"turn"},"version":1}','/outs outs:9 street:turn pot:100 bet:50','9 outs on the turn','9 outs on the turn /outs outs:9 street:turn pot:100 bet:50',0,1800000000);
INSERT INTO "questions" VALUES('Y2cH5CZIJv5z',4611686018427387905,'{"command":"outs","options":{"against":"QsQd","board":"Qh7h2c","hand":"AhKh"},"version":1}','/outs hand:AhKh board:Qh7h2c against:QsQd','Outs for A♥ K♥ on Q♥ 7♥ 2♣ against Q♠ Q♦','outs for a♥ k♥ on q♥ 7♥ 2♣ against q♠ q♦ ahkh qh7h2c qsqd /outs hand:ahkh board:qh7h2c against:qsqd',0,1800000000);
INSERT INTO "questions" VALUES('SDhIrZIXbyoc',4611686018427387905,'{"command":"equity","options":{"hands":"AhKh vs QsQd"},"version":1}','/equity hands:"AhKh vs QsQd"','Hold''em equity before the flop','hold''em equity before the flop ahkh qsqd /equity hands:"ahkh vs qsqd"',0,1800000000);
INSERT INTO "questions" VALUES('wPgMkb-oXDUc',4611686018427387905,'{"command":"equity","options":{"board":"Qh7h2c","hands":"AhKh vs TT+, AQs+, AKo"},"version":1}','/equity hands:"AhKh vs TT+, AQs+, AKo" board:Qh7h2c','Hold''em equity on the flop','hold''em equity on the flop ahkh tt+, aqs+, ako qh7h2c /equity hands:"ahkh vs tt+, aqs+, ako" board:qh7h2c',0,1800000000);
INSERT INTO "questions" VALUES('p-5PjtfuPJIx',4611686018427387905,'{"command":"equity","options":{"hands":"AsAdKsQd vs 9h8h7c6c"},"version":1}','/equity hands:"AsAdKsQd vs 9h8h7c6c"','Omaha equity before the flop','omaha equity before the flop asadksqd 9h8h7c6c /equity hands:"asadksqd vs 9h8h7c6c"',0,1800000000);
INSERT INTO "questions" VALUES('vaAj-v0Jo8Tz',4611686018427387905,'{"command":"preflop","options":{"hands":"AQs","players":6},"version":1}','/preflop hands:AQs players:6','AQs before the flop','aqs before the flop aqs aqs /preflop hands:aqs players:6',0,1800000000);
INSERT INTO "questions" VALUES('4v13E1UmRsCE',4611686018427387905,'{"command":"preflop","options":{"hands":"pairs"},"version":1}','/preflop hands:pairs','Being dealt pairs','being dealt pairs 22+ /preflop hands:pairs',0,1800000000);
INSERT INTO "questions" VALUES('XbDVQ2pYBswZ',4611686018427387905,'{"command":"preflop","options":{"hands":"any ace"},"version":1}','/preflop hands:"any ace"','Being dealt any ace','being dealt any ace aa, a2s+, a2o+ /preflop hands:"any ace"',0,1800000000);
INSERT INTO "questions" VALUES('uhgVbTQ8ZAUQ',4611686018427387905,'{"command":"postmortem","options":{"game":"bridge","hand":"AQ5 K84 KJ3 8762; J97 QJT2 Q86 K95; K863 A75 A72 AQ4"},"version":1}','/postmortem Deal · Par is +460 for North-South: 3NT+2 by North-South.','Deal','deal bridge aq5.k84.kj3.8762 ♠aq5 ♥k84 ♦kj3 ♣8762 j97.qjt2.q86.k95 ♠j97 ♥qj102 ♦q86 ♣k95 k863.a75.a72.aq4 ♠k863 ♥a75 ♦a72 ♣aq4 t42.963.t954.jt3 ♠1042 ♥963 ♦10954 ♣j103 /postmortem deal · par is +460 for north-south: 3nt+2 by north-south.',0,1800000000);
INSERT INTO "questions" VALUES('C2ZbrkE_TsAk',4611686018427387905,'{"command":"postmortem","options":{"game":"poker","hand":"AhKh vs QsQd on Qh7h2c"},"version":1}','/postmortem A♥ K♥ vs Q♠ Q♦ on Q♥ 7♥ 2♣ · A♥ K♥ has 25.6% on the flop; Q♠ Q♦ is the favourite, with 74.4%.','A♥ K♥ vs Q♠ Q♦ on Q♥ 7♥ 2♣','a♥ k♥ vs q♠ q♦ on q♥ 7♥ 2♣ poker hold''em hero villain ahkh aks qsqd qq qh7h2c /postmortem a♥ k♥ vs q♠ q♦ on q♥ 7♥ 2♣ · a♥ k♥ has 25.6% on the flop; q♠ q♦ is the favourite, with 74.4%.',0,1800000000);
INSERT INTO "questions" VALUES('LPOZF5dVbxSI',4611686018427387905,'{"command":"gauntlet","options":{"odds":"Eric: 20 20 20 60 brawl 50; Adam: 70 70 70 30 brawl 30"},"version":1}','/gauntlet odds:"Eric: 20 20 20 60 brawl 50; Adam: 70 70 70 30 brawl 30"','Gauntlet','gauntlet eric adam /gauntlet odds:"eric: 20 20 20 60 brawl 50; adam: 70 70 70 30 brawl 30"',0,1800000000);
INSERT INTO "questions" VALUES('gjY6rh-8qpgw',4611686018427387905,'{"command":"gauntlet","options":{"odds":"brawl 55","stages":"best of 7"},"version":1}','/gauntlet odds:"brawl 55" stages:"best of 7"','Gauntlet','gauntlet /gauntlet odds:"brawl 55" stages:"best of 7"',0,1800000000);
INSERT INTO "questions" VALUES('4I6Rui1klJwM',4611686018427387905,'{"command":"shirk","options":{"team":16},"version":1}','/shirk team:16','Try or shirk?','try or shirk? /shirk team:16',0,1800000000);
INSERT INTO "questions" VALUES('GdoC7k3yuo1S',4611686018427387905,'{"command":"shirk","options":{"final_after":"45%","rounds":3,"team":7},"version":1}','/shirk team:7 final_after:45% rounds:3','Try or shirk?','try or shirk? /shirk team:7 final_after:45% rounds:3',0,1800000000);
INSERT INTO "questions" VALUES('uMz6FS6yPPOA',4611686018427387905,'{"command":"luck","options":{"of":27,"wins":14},"version":1}','/luck wins:14 of:27','Was it luck?','was it luck? /luck wins:14 of:27',0,1800000000);
INSERT INTO "questions" VALUES('n_5qOeks9odh',4611686018427387905,'{"command":"luck","options":{"expected":"1/6","of":79,"wins":23},"version":1}','/luck wins:23 of:79 expected:1/6','Was it luck?','was it luck? /luck wins:23 of:79 expected:1/6',0,1800000000);
INSERT INTO "questions" VALUES('sk6aU755aG7f',4611686018427387905,'{"command":"results","options":{"scores":"12 -3 0 7 -11 5 9 1 -2 6"},"version":1}','/results scores:"12 -3 0 7 -11 5 9 1 -2 6"','Your results','your results /results scores:"12 -3 0 7 -11 5 9 1 -2 6"',0,1800000000);
INSERT INTO "questions" VALUES('-w8v7HRWK7b0',4611686018427387905,'{"command":"results","options":{"scores":"54.2, 48.1, 61.0, 57.5, 50.0, 52.9, 58.3","versus":"50"},"version":1}','/results scores:"54.2, 48.1, 61.0, 57.5, 50.0, 52.9, 58.3" versus:50','Your results','your results /results scores:"54.2, 48.1, 61.0, 57.5, 50.0, 52.9, 58.3" versus:50',0,1800000000);
INSERT INTO "questions" VALUES('NR7-k7WZ7-OP',4611686018427387905,'{"command":"foul","options":{"free_throws":"85%","shot":"90%"},"version":1}','/foul shot:90% free_throws:85%','Foul or concede?','foul or concede? /foul shot:90% free_throws:85%',0,1800000000);
INSERT INTO "questions" VALUES('JnMzLai7ejwj',4611686018427387905,'{"command":"foul","options":{"minutes":"3:30","team_fouls":2},"version":1}','/foul team_fouls:2 minutes:"3:30"','Foul or concede?','foul or concede? /foul team_fouls:2 minutes:"3:30"',0,1800000000);
INSERT INTO "questions" VALUES('G0hccONzI6jq',4611686018427387905,'{"command":"postmortem","options":{"game":"bridge","hand":"[Board \"7\"]\n[North \"Dummy\"]\n[South \"Declarer\"]\n[Dealer \"S\"]\n[Vulnerable \"All\"]\n[Deal \"N:AQ5.K84.KJ3.8762 J97.QJT2.Q86.K95 K863.A75.A72.AQ4 T42.963.T954.JT3\"]\n[Declarer \"S\"]\n[Contract \"3NT\"]\n[Auction \"S\"]\n1NT Pass 3NT AP\n[Play \"W\"]\nD4 D3 D8 DA\nD5 DK D6 D2\n*","trick":2},"version":1}','/postmortem Board 7: 3NT by South · 3NT by South has no result: the play is unfinished. Vacant places before trick 2: West 13, East 13.','Board 7: 3NT by South','board 7: 3nt by south bridge board 7 dummy declarer 3nt 3nt by south aq5.k84.kj3.8762 ♠aq5 ♥k84 ♦kj3 ♣8762 j97.qjt2.q86.k95 ♠j97 ♥qj102 ♦q86 ♣k95 k863.a75.a72.aq4 ♠k863 ♥a75 ♦a72 ♣aq4 t42.963.t954.jt3 ♠1042 ♥963 ♦10954 ♣j103 /postmortem board 7: 3nt by south · 3nt by south has no result: the play is unfinished. vacant places before trick 2: west 13, east 13.',0,1800000000);
INSERT INTO "questions" VALUES('mWJAiLYsk9YY',4611686018427387905,'{"command":"postmortem","options":{"game":"bridge","hand":"[Board \"7\"]\n[North \"Dummy\"]\n[South \"Declarer\"]\n[Dealer \"S\"]\n[Vulnerable \"All\"]\n[Deal \"N:AQ5.K84.KJ3.8762 J97.QJT2.Q86.K95 K863.A75.A72.AQ4 T42.963.T954.JT3\"]\n[Declarer \"S\"]\n[Contract \"3NT\"]\n[Auction \"S\"]\n1NT Pass 3NT AP\n[Play \"W\"]\nD4 D3 D8 DA\nD5 DK D6 D2\n*","hide":"EW"},"version":1}','/postmortem Board 7: 3NT by South (problem) · How would you play 3NT by South?','Board 7: 3NT by South (problem)','board 7: 3nt by south (problem) bridge board 7 dummy declarer 3nt 3nt by south aq5.k84.kj3.8762 ♠aq5 ♥k84 ♦kj3 ♣8762 k863.a75.a72.aq4 ♠k863 ♥a75 ♦a72 ♣aq4 /postmortem board 7: 3nt by south (problem) · how would you play 3nt by south?',0,1800000000);
INSERT INTO "questions" VALUES('-fty7AjYUc0c',4611686018427387905,'{"command":"postmortem","options":{"game":"bridge","hand":"[Board \"101\"]\n[North \"Dummy\"]\n[South \"Declarer\"]\n[Dealer \"S\"]\n[Vulnerable \"All\"]\n[Deal \"N:AQ5.K84.KJ3.8762 J97.QJT2.Q86.K95 K863.A75.A72.AQ4 T42.963.T954.JT3\"]\n[Declarer \"S\"]\n[Contract \"3NT\"]\n[Auction \"S\"]\n1NT Pass 3NT AP\n[Play \"W\"]\nD4 D3 D8 DA\nD5 DK D6 D2\n*"},"version":1}','/postmortem Board 101: 3NT by South · 3NT by South has no result: the play is unfinished. Double dummy it makes 11 tricks.','Board 101: 3NT by South','board 101: 3nt by south bridge board 101 dummy declarer 3nt 3nt by south aq5.k84.kj3.8762 ♠aq5 ♥k84 ♦kj3 ♣8762 j97.qjt2.q86.k95 ♠j97 ♥qj102 ♦q86 ♣k95 k863.a75.a72.aq4 ♠k863 ♥a75 ♦a72 ♣aq4 t42.963.t954.jt3 ♠1042 ♥963 ♦10954 ♣j103 /postmortem board 101: 3nt by south · 3nt by south has no result: the play is unfinished. double dummy it makes 11 tricks.',0,1800000000);
INSERT INTO "questions" VALUES('tPPmilXhzEy_',4611686018427387905,'{"command":"postmortem","options":{"game":"poker","hand":"PokerStars Hand #1: Hold''em No Limit ($1/$2 USD) - 2024/01/02 10:00:00 ET\nTable ''One'' 2-max Seat #1 is the button\nSeat 1: Hero ($100 in chips)\nSeat 2: Caller ($100 in chips)\nHero: posts small blind $1\nCaller: posts big blind $2\n*** HOLE CARDS ***\nDealt to Hero [Ah Kh]\nHero: raises $98 to $100 and is all-in\nCaller: calls $98 and is all-in\n*** FLOP *** [2c 7d 9s]\n*** TURN *** [2c 7d 9s] [3h]\n*** RIVER *** [2c 7d 9s 3h] [4c]\n*** SHOW DOWN ***\nHero: shows [Ah Kh] (high card Ace)\nCaller: shows [Qs Qd] (a pair of Queens)\nCaller collected $200 from pot\n*** SUMMARY ***\nTotal pot $200 | Rake $0\nBoard [2c 7d 9s 3h 4c]"},"version":1}','/postmortem PokerStars #1: no-limit hold''em, $2 big blind · Hero got the money in about even, with 46.2% before the flop, and lost $100 (50 bb).','PokerStars #1: no-limit hold''em, $2 big blind','pokerstars #1: no-limit hold''em, $2 big blind poker no-limit hold''em pokerstars 1 hero caller ahkh aks qsqd qq 2c7d9s3h4c /postmortem pokerstars #1: no-limit hold''em, $2 big blind · hero got the money in about even, with 46.2% before the flop, and lost $100 (50 bb).',0,1800000000);
INSERT INTO "questions" VALUES('iv09oz1QAO56',4611686018427387905,'{"command":"postmortem","options":{"game":"poker","hand":"PokerStars Hand #2: Hold''em No Limit ($1/$2 USD) - 2024/01/02 10:00:00 ET\nTable ''One'' 2-max Seat #1 is the button\nSeat 1: Hero ($100 in chips)\nSeat 2: Caller ($100 in chips)\nHero: posts small blind $1\nCaller: posts big blind $2\n*** HOLE CARDS ***\nDealt to Hero [Ah Kh]\nHero: raises $98 to $100 and is all-in\nCaller: calls $98 and is all-in\n*** FLOP *** [2c 7d 9s]\n*** TURN *** [2c 7d 9s] [3h]\n*** RIVER *** [2c 7d 9s 3h] [4c]\n*** SHOW DOWN ***\nHero: shows [Ah Kh] (high card Ace)\nCaller: shows [Qs Qd] (a pair of Queens)\nCaller collected $200 from pot\n*** SUMMARY ***\nTotal pot $200 | Rake $0\nBoard [2c 7d 9s 3h 4c]","hide":"villain"},"version":1}','/postmortem PokerStars #2: no-limit hold''em, $2 big blind · Hero has $1 (0.5 bb) to call before the flop, with $3 (1.5 bb) in the pot. What would you do?','PokerStars #2: no-limit hold''em, $2 big blind','pokerstars #2: no-limit hold''em, $2 big blind poker no-limit hold''em pokerstars 2 hero caller ahkh aks /postmortem pokerstars #2: no-limit hold''em, $2 big blind · hero has $1 (0.5 bb) to call before the flop, with $3 (1.5 bb) in the pot. what would you do?',0,1800000000);
INSERT INTO "questions" VALUES('LilK4KjLrmKK',4611686018427387905,'{"command":"split","options":{"known":"5-2","missing":6,"split":"2-4"},"version":1}','/split missing:6 known:5-2 split:2-4','6 cards missing','6 cards missing /split missing:6 known:5-2 split:2-4',0,1800000000);
INSERT INTO "questions" VALUES('SO-8CW41ipUi',4611686018427387905,'{"command":"hands save","options":{"name":"Board 1 \u2660","shared":false,"token":"LilK4KjLrmKK"},"version":1}','','','',0,1800000000);
INSERT INTO "questions" VALUES('jXzVT4uDfbrL',4611686018427387905,'{"command":"hands list","options":{"search":"o","shared":false},"version":1}','','','',0,1800000000);
CREATE TABLE threads (
	id BIGINT NOT NULL, 
	server BIGINT NOT NULL, 
	token TEXT NOT NULL, 
	CONSTRAINT pk_threads PRIMARY KEY (id), 
	CONSTRAINT fk_threads_token FOREIGN KEY(token) REFERENCES questions (token) ON DELETE CASCADE
);
INSERT INTO "threads" VALUES(2305843009213693952,4611686018427387913,'G0hccONzI6jq');
INSERT INTO "threads" VALUES(2305843009213693953,4611686018427387913,'mWJAiLYsk9YY');
INSERT INTO "threads" VALUES(2305843009213693954,4611686018427387913,'-fty7AjYUc0c');
INSERT INTO "threads" VALUES(2305843009213693955,4611686018427387913,'tPPmilXhzEy_');
INSERT INTO "threads" VALUES(2305843009213693956,4611686018427387913,'iv09oz1QAO56');
CREATE TABLE uploads (
	token TEXT NOT NULL, 
	owner BIGINT NOT NULL, 
	options TEXT NOT NULL, 
	uploaded_at BIGINT NOT NULL, 
	packed BLOB NOT NULL, 
	CONSTRAINT pk_uploads PRIMARY KEY (token)
);
INSERT INTO "uploads" VALUES('8HKR72Hxd6di',4611686018427387905,'{}',1800000000,X'7801ED90BD6E833014855FE5CA63955A60FEB3B9F104120281DA0133186235911C233930F0F67571698676E9DEC1C3393EC7BEF7EB3A3498EBF95DA203A097499833F89E0F7CF1BC2181A06C6158A1D9355B6EB7F599C9510923CD67A5731D8E6C8BA39EEBAE9CCC7C018EB6ACB39A6971D657D1B94C0A258D4D364EBF2E4A4B230625AD47957AA4AC2E8FB48E709186B8C8039C2631813C4B709DB704D7698C8B2C82228D034C93C81E82691D421B129C59AFCDA210E76DB0BFE8C67FFC7C9AF46CC4385BC76EEC527419E7EBA4BF43BE455189FB7D63422BBB68A5C46AAFDFB63C0B8105C05260946B16012B80C5C008D74FA83FC06F94C94EF54F94891BEF9FF20FCAFD0729E5D461');
CREATE INDEX ix_questions_used_at ON questions (used_at);
CREATE INDEX ix_questions_owner ON questions (owner);
CREATE INDEX ix_history_token ON history (token);
CREATE INDEX ix_history_owner_id_size ON history (owner, id, size);
CREATE UNIQUE INDEX ix_hands_server_key ON hands (server, "key");
CREATE INDEX ix_hands_server_saved_at ON hands (server, saved_at);
CREATE INDEX ix_hands_owner_saved_at ON hands (owner, saved_at);
CREATE INDEX ix_hands_token ON hands (token);
CREATE INDEX ix_threads_token ON threads (token);
CREATE INDEX ix_uploads_owner ON uploads (owner);
COMMIT;
