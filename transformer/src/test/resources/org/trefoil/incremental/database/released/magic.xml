<trefoil>
  <source node="CUSTOMERS" key="id"><timestamp column="changed" overlap="PT10S" deletes="absent"/></source>
  <source node="ADDRESSES" key="id"><changeTable table="address_log" operationColumn="op" sequenceColumn="seq"/></source>
</trefoil>
