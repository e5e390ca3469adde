<trefoil><target node="LOAD"/></trefoil>
