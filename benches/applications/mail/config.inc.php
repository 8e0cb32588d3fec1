<?php
$config['db_dsnw'] = 'sqlite:///' . __DIR__ . '/roundcube.db?mode=0644';
$config['imap_host'] = '127.0.0.1:' . getenv('IMAP_PORT');
$config['smtp_host'] = '127.0.0.1:' . getenv('SMTP_PORT');
$config['smtp_user'] = '';
$config['smtp_pass'] = '';
$config['log_dir'] = __DIR__;
$config['temp_dir'] = __DIR__;
$config['des_key'] = 'fictional-24-letter-key!';
$config['plugins'] = [];
$config['enable_spellcheck'] = false;
$config['session_lifetime'] = 600;
