BEGIN TRANSACTION;
CREATE TABLE addresses (
	secret VARCHAR(32) NOT NULL, 
	address TEXT NOT NULL, 
	mailbox VARCHAR(64) NOT NULL, 
	serial INTEGER NOT NULL, 
	browser VARCHAR(64) NOT NULL, 
	asker VARCHAR(64) NOT NULL, 
	asked FLOAT NOT NULL, 
	standing VARCHAR(16) NOT NULL, 
	confirmer VARCHAR(64) NOT NULL, 
	sent BOOLEAN NOT NULL, 
	claim VARCHAR(16) NOT NULL, 
	held_until FLOAT NOT NULL, 
	failures INTEGER NOT NULL, 
	PRIMARY KEY (secret)
);
INSERT INTO "addresses" VALUES('ISSxK2NMQRUR-jFFvSJSaPST','bo@example.test','7c435cebcbfa21f1a60e58b56616e4b61921104d0abf302fb18fdb831d950ff6',0,'cccccccccccccccccccccccccccccccccccccccccccccccccccccccccccccccc','b38d069e50883814f65bbd02 1',1.7982114733527746201e+09,'asked','',0,'',0.0,0);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('5');
CREATE TABLE heartbeat (
	id INTEGER NOT NULL, 
	at FLOAT, 
	PRIMARY KEY (id)
);
INSERT INTO "heartbeat" VALUES(1,1.79821147158206486697e+09);
CREATE TABLE held (
	browser VARCHAR(64) NOT NULL, 
	table_id VARCHAR(32) NOT NULL, 
	link VARCHAR(64) NOT NULL, 
	PRIMARY KEY (browser, table_id, link), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "held" VALUES('bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb','22035f26cf747c3ac32e183a','_cimiICuP5KC6gWsUAP8_3tr');
CREATE TABLE log (
	table_id VARCHAR(32) NOT NULL, 
	number INTEGER NOT NULL, 
	step TEXT, 
	back_to INTEGER, 
	PRIMARY KEY (table_id, number), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "log" VALUES('22035f26cf747c3ac32e183a',0,'seat 1: tyres asphalt',NULL);
INSERT INTO "log" VALUES('22035f26cf747c3ac32e183a',1,'seat 2: tyres snow',NULL);
INSERT INTO "log" VALUES('22035f26cf747c3ac32e183a',2,'seat 3: tyres asphalt',NULL);
INSERT INTO "log" VALUES('22035f26cf747c3ac32e183a',3,'seat 1: 1',NULL);
INSERT INTO "log" VALUES('22035f26cf747c3ac32e183a',4,'roll die 1: clear',NULL);
INSERT INTO "log" VALUES('b38d069e50883814f65bbd02',0,'seat 1: 3S 4T',NULL);
CREATE TABLE outages (
	ended FLOAT NOT NULL, 
	began FLOAT NOT NULL, 
	PRIMARY KEY (ended)
);
CREATE TABLE remarks (
	table_id VARCHAR(32) NOT NULL, 
	number INTEGER NOT NULL, 
	at VARCHAR(40) NOT NULL, 
	speaker TEXT NOT NULL, 
	seat INTEGER, 
	text TEXT NOT NULL, 
	once VARCHAR(64) NOT NULL, 
	PRIMARY KEY (table_id, number), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "remarks" VALUES('22035f26cf747c3ac32e183a',0,'2026-12-25T15:11:12.514958+00:00','',NULL,'Zoë takes seat 1.','');
INSERT INTO "remarks" VALUES('22035f26cf747c3ac32e183a',1,'2026-12-25T15:11:12.545896+00:00','',NULL,'Bo takes seat 2.','');
INSERT INTO "remarks" VALUES('22035f26cf747c3ac32e183a',2,'2026-12-25T15:11:12.745101+00:00','Zoë',0,'Bonne route !','once');
INSERT INTO "remarks" VALUES('b38d069e50883814f65bbd02',0,'2026-12-25T15:11:13.162188+00:00','',NULL,'Ann takes seat 1.','');
INSERT INTO "remarks" VALUES('b38d069e50883814f65bbd02',1,'2026-12-25T15:11:13.177250+00:00','',NULL,'Bo takes seat 2.','');
INSERT INTO "remarks" VALUES('b38d069e50883814f65bbd02',2,'2026-12-25T15:11:13.188790+00:00','',NULL,'Cy takes seat 3.','');
INSERT INTO "remarks" VALUES('b38d069e50883814f65bbd02',3,'2026-12-25T15:11:13.286836+00:00','',NULL,'The clock is set: 2 days a turn, ending at 20:00 Europe/Paris time; a reminder 6 hours before; 1 hour of grace; 7 days of holiday each.','');
CREATE TABLE studies (
	id VARCHAR(32) NOT NULL, 
	opening TEXT NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE subscriptions (
	table_id VARCHAR(32) NOT NULL, 
	seat INTEGER NOT NULL, 
	zone VARCHAR(64) NOT NULL, 
	told TEXT NOT NULL, 
	link VARCHAR(64) NOT NULL, 
	sends_link BOOLEAN NOT NULL, 
	secret VARCHAR(32), 
	channel TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	due FLOAT, 
	claim VARCHAR(16) NOT NULL, 
	held_until FLOAT NOT NULL, 
	failures INTEGER NOT NULL, 
	PRIMARY KEY (table_id, seat), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE, 
	FOREIGN KEY(secret) REFERENCES addresses (secret) ON DELETE CASCADE
);
INSERT INTO "subscriptions" VALUES('b38d069e50883814f65bbd02',1,'Europe/London','{"stage":"racing","looked":1}','bgEPLN-jAxE1UrFkS8gjIp8K',0,'ISSxK2NMQRUR-jFFvSJSaPST','',-1,NULL,'0da0e7e81ccc963e',0.0,0);
CREATE TABLE tables (
	id VARCHAR(32) NOT NULL, 
	opening TEXT NOT NULL, 
	typed_dice BOOLEAN NOT NULL, 
	origin VARCHAR(16) NOT NULL, 
	game VARCHAR(32) NOT NULL, 
	course TEXT NOT NULL, 
	drivers TEXT NOT NULL, 
	finished BOOLEAN NOT NULL, 
	updated VARCHAR(40) NOT NULL, hints BOOLEAN DEFAULT '0' NOT NULL, revision INTEGER DEFAULT '0' NOT NULL, sitting TEXT DEFAULT '{}' NOT NULL, awaited TEXT DEFAULT '[]' NOT NULL, wake FLOAT, 
	PRIMARY KEY (id)
);
INSERT INTO "tables" VALUES('22035f26cf747c3ac32e183a','{
 "format": 1,
 "game": "rallyman",
 "rules": 1,
 "date": "2026-01-02",
 "private": true,
 "seats": [
  {
   "name": "Zoë",
   "bot": null
  },
  {
   "name": "Bo",
   "bot": null
  },
  {
   "name": "Bot 3",
   "bot": "novice"
  }
 ],
 "options": {
  "time_attack": true,
  "securing": true,
  "sisu": true,
  "traffic": true,
  "overtake_gear": false,
  "shakedown": false,
  "reshuffle": true,
  "weather": "fixed",
  "start_order": "seats",
  "gear_hazards": [
   1,
   1,
   2,
   2,
   2
  ],
  "gas_hazards": 1,
  "card_seconds": [
   50,
   40,
   30,
   20,
   10
  ],
  "loss_seconds": 60,
  "spare_seconds": 60,
  "loss_cards": [
   [
    4,
    1,
    1
   ],
   [
    4,
    1,
    1
   ],
   [
    2,
    2,
    2
   ],
   [
    2,
    2,
    2
   ],
   [
    0,
    3,
    3
   ]
  ],
  "shortcut_cards": {
   "clean": 5,
   "dirt": 3,
   "flat": 2
  }
 },
 "dice": {
  "commitment": "6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b",
  "seed": "1",
  "entropy": [
   "luck 0",
   "luck 1",
   ""
  ]
 },
 "course": {
  "format": 1,
  "game": "rallyman",
  "name": "Lane",
  "stages": [
   {
    "name": "Lane",
    "road": [
     {
      "straight": 4,
      "damage": [
       0,
       1
      ]
     },
     {
      "corner": "left",
      "inside": 2,
      "slide": 3,
      "shortcut": 3,
      "damage": [
       1,
       2
      ]
     },
     {
      "straight": 3,
      "checkpoint": true
     },
     {
      "bump": 3
     },
     {
      "straight": 5
     }
    ],
    "assistance": false
   }
  ]
 },
 "steps": []
}
',0,'raced','rallyman','Lane','["Zo\u00eb", "Bo", "Bot 3"]',0,'2026-12-25T15:11:12.704423+00:00',0,7,'{"pace":"live","links":{"seat 1":"edI2GkfI63TnPzEivuzUVTsz","seat 0":"_cimiICuP5KC6gWsUAP8_3tr","host":"C2sBcttC9jOvUeEBgm15A592","invitation":"0qGZruSRWQSWqTJTOJhstxDh"},"clock":{"turn":3,"began":3}}','[0]',NULL);
INSERT INTO "tables" VALUES('b38d069e50883814f65bbd02','{
 "format": 1,
 "game": "bobsleigh",
 "rules": 1,
 "date": "",
 "private": true,
 "seats": [
  {
   "name": "Ann",
   "bot": null
  },
  {
   "name": "Bo",
   "bot": null
  },
  {
   "name": "Cy",
   "bot": null
  }
 ],
 "options": {
  "pace": "push",
  "crash": "out",
  "runs": 4,
  "points": 15,
  "extra_points": 12
 },
 "dice": {
  "commitment": "6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b",
  "seed": "1",
  "entropy": [
   "luck 0",
   "luck 1",
   "luck 2"
  ]
 },
 "course": {
  "format": 1,
  "game": "bobsleigh",
  "name": "Chute",
  "corners": [
   {
    "name": "A",
    "kind": "easy"
   },
   {
    "name": "B",
    "kind": "easy"
   }
  ]
 },
 "steps": []
}
',0,'raced','bobsleigh','Chute','["Ann", "Bo", "Cy"]',0,'2026-12-25T15:11:13.306640+00:00',0,6,'{"pace":"correspondence","links":{"seat 2":"Xu7e45yHW-R8JFUVJQudrzXE","seat 1":"bgEPLN-jAxE1UrFkS8gjIp8K","seat 0":"QTr-5FD1HYfNSJhE25vwlLqs","host":"kPUc0ibaVGfWRotnzLmureuL","invitation":"Hm6Ac9IP_DA0duKrtVGJMyup"},"terms":{"turn_hours":48,"at":"20:00","zone":"Europe/Paris","reminder_hours":6,"grace_hours":1,"holiday_days":7},"clock":{"turn":1,"began":0,"due":1798398000.0,"spare":13726.714004993439,"since":1798211473.285995},"plans":{"2":{"lines":["5S 2S"],"saved":true,"began":0}}}','[1, 2]',1798376400.0);
CREATE TABLE trials (
	table_id VARCHAR(32) NOT NULL, 
	contest VARCHAR(32) NOT NULL, 
	study VARCHAR(32) NOT NULL, 
	stage INTEGER NOT NULL, 
	rules TEXT NOT NULL, 
	ghost TEXT NOT NULL, 
	seconds FLOAT, 
	hinted BOOLEAN, 
	luck FLOAT, 
	PRIMARY KEY (table_id), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE, 
	FOREIGN KEY(study) REFERENCES studies (id)
);
CREATE TABLE visits (
	table_id VARCHAR(32) NOT NULL, 
	seat INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	said INTEGER NOT NULL, 
	PRIMARY KEY (table_id, seat), 
	FOREIGN KEY(table_id) REFERENCES tables (id) ON DELETE CASCADE
);
INSERT INTO "visits" VALUES('b38d069e50883814f65bbd02',0,1,1);
CREATE INDEX ix_trials_contest ON trials (contest);
CREATE INDEX ix_tables_wake ON tables (wake);
CREATE INDEX ix_held_table_id ON held (table_id);
CREATE UNIQUE INDEX ix_addresses_mailbox ON addresses (mailbox, serial);
CREATE INDEX ix_subscriptions_secret ON subscriptions (secret);
COMMIT;
