## What `chancery doctor` says of pgvector

doctor-pgvector = Поиск использует pgvector: векторы сравнивает база данных.
doctor-pgvector-ready = Расширение pgvector доступно и включится при первом поиске.
doctor-pgvector-absent = На сервере нет pgvector версии 0.5 или новее, поэтому каждый процесс держит нужные для поиска векторы в памяти. На результаты это не влияет.
doctor-fix-pgvector-absent = Установите pgvector на сервер и перезапустите Chancery.
doctor-pgvector-off = На сервере есть pgvector, но этому пользователю он пока недоступен, поэтому каждый процесс держит нужные для поиска векторы в памяти. На результаты это не влияет.
doctor-fix-pgvector-off = Выполните в этой базе `CREATE EXTENSION vector` от имени суперпользователя и перезапустите Chancery.
doctor-fix-pgvector-hidden = Добавьте схему с расширением `vector` в `search_path` этого пользователя и перезапустите Chancery.
