## What `chancery doctor` says of pgvector

doctor-pgvector = Search uses pgvector: the database compares the vectors.
doctor-pgvector-ready = Search will use pgvector from the first search on.
doctor-pgvector-absent = The server lacks pgvector 0.5 or later, so each process keeps the vectors that it searches in memory. The results are the same.
doctor-fix-pgvector-absent = Install pgvector on the server, and restart Chancery.
doctor-pgvector-off = The server has pgvector, but this user cannot use it yet, so each process keeps the vectors that it searches in memory. The results are the same.
doctor-fix-pgvector-off = Run `CREATE EXTENSION vector` in this database as a superuser, and restart Chancery.
doctor-fix-pgvector-hidden = Add the schema that holds the `vector` extension to this user's `search_path`, and restart Chancery.
