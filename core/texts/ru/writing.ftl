write-contents = Содержание
write-comments = Комментарии
write-redline = Показаны изменения по сравнению с прежней редакцией
write-redline-of = Показаны изменения. Исходная редакция: { $base }
