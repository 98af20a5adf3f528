<ave>
  <q id="1" lang="EN">
    <q_str>Who founded Tern Cycles?</q_str>
    <a id="1" value="VALIDATED">
      <a_str>Ada Okafor</a_str>
      <t_str doc="HG210312-0001">Tern Cycles was founded by Ada Okafor in 2009.</t_str>
    </a>
    <a id="2" value="REJECTED">
      <a_str>Marlowe Estates</a_str>
      <t_str doc="HG210312-0001">Tern Cycles rents its workshop from Marlowe Estates.</t_str>
    </a>
  </q>
  <q id="2" lang="EN">
    <q_str>When did the swing bridge reopen?</q_str>
    <a id="1" value="REJECTED">
      <a_str>2019</a_str>
      <t_str doc="HG210701-0002">Closed in 2019, the swing bridge reopened on 1 July 2021.</t_str>
    </a>
  </q>
</ave>
