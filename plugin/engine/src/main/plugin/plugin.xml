<?xml version="1.0" encoding="UTF-8"?>
<plugin id="org.trefoil" version="${project.version}" provider-name="Trefoil">
  <runtime>
    <library path="trefoil-engine.jar"/>
    <library path="trefoil-runtime.jar"/>
    <library path="trefoil.jar"/>
  </runtime>

  <extension point-id="component">
    <ETLComponent type="TREFOIL_OPEN" name="Open State" category="others" className="org.trefoil.engine.OpenComponent">
      <shortDescription>Opens the state folder for one run.</shortDescription>
      <description>Locks the folder, and commits the new state when the whole graph has succeeded. Put it alone in the first phase.</description>
      <inputPorts/>
      <outputPorts/>
      <properties>
        <property name="stateDir" displayName="State folder" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="file" selectionMode="directory_only"/>
        </property>
        <property name="owner" displayName="Owner" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="oneProject" displayName="For one project only" category="advanced" modifiable="true" nullable="true">
          <singleType name="bool"/>
        </property>
      </properties>
    </ETLComponent>
  </extension>

  <extension point-id="component">
    <ETLComponent type="TREFOIL_COMMIT" name="Commit State" category="others" className="org.trefoil.engine.TaskComponent">
      <shortDescription>Commits the state before the graph ends.</shortDescription>
      <description>Needed only where later phases must not undo the commit, or open another state. Put it alone in its phase.</description>
      <inputPorts/>
      <outputPorts/>
      <properties/>
    </ETLComponent>
  </extension>

  <extension point-id="component">
    <ETLComponent type="TREFOIL_GATE" name="Gate" category="transformers" className="org.trefoil.engine.TaskComponent">
      <shortDescription>Routes rows by whether a unit is bypassed.</shortDescription>
      <description>Sends every row to output 0, or to output 1 if a file or text that the unit pins has changed.</description>
      <inputPorts>
        <singlePort name="0" label="rows" required="true"/>
      </inputPorts>
      <outputPorts>
        <singlePort name="0" label="rows" required="true"/>
        <singlePort name="1" label="bypass" required="false"/>
      </outputPorts>
      <properties>
        <property name="unit" displayName="Unit" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="stamp" displayName="Stamp" category="advanced" modifiable="true" nullable="true">
          <singleType name="multiline"/>
        </property>
        <property name="stampClassesOf" displayName="Stamp the classes of" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="oldGenerationEntry" displayName="Entry for the old generation" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="newGenerationEntry" displayName="Entry for the new generation" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
      </properties>
    </ETLComponent>
  </extension>

  <extension point-id="component">
    <ETLComponent type="TREFOIL_CAPTURE" name="Capture Changes" category="transformers" className="org.trefoil.engine.TaskComponent">
      <shortDescription>Compares a stream with that of the last run.</shortDescription>
      <description>Tags each row as preserved (=), inserted (+) or deleted (-), duplicates counted. Output 1 ends before output 0 starts.</description>
      <inputPorts>
        <singlePort name="0" label="today" required="true"/>
        <singlePort name="1" label="feed of inserts" required="false"/>
        <singlePort name="2" label="feed of deletes" required="false"/>
      </inputPorts>
      <outputPorts>
        <singlePort name="0" label="all" required="false"/>
        <singlePort name="1" label="changes" required="false"/>
        <singlePort name="2" label="bypass" required="false"/>
      </outputPorts>
      <properties>
        <property name="unit" displayName="Unit" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="slot" displayName="Slot" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="tag" displayName="Tag field" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="orderWithin" displayName="Order matters within" category="basic" modifiable="true" nullable="true">
          <singleType name="key" inputPortName="0"/>
        </property>
        <property name="stamp" displayName="Stamp" category="advanced" modifiable="true" nullable="true">
          <singleType name="multiline"/>
        </property>
        <property name="stampClassesOf" displayName="Stamp the classes of" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="oldGenerationEntry" displayName="Entry for the old generation" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="newGenerationEntry" displayName="Entry for the new generation" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
      </properties>
    </ETLComponent>
  </extension>

  <extension point-id="component">
    <ETLComponent type="TREFOIL_MAINTAIN" name="Maintain Result" category="transformers" className="org.trefoil.engine.TaskComponent">
      <shortDescription>Applies changes to the stored rows.</shortDescription>
      <description>Gives the stored rows without the deleted ones, then the inserted ones, and stores the result.</description>
      <inputPorts>
        <singlePort name="0" label="changes" required="true"/>
        <singlePort name="1" label="bypass" required="false"/>
      </inputPorts>
      <outputPorts>
        <singlePort name="0" label="result" required="true"/>
      </outputPorts>
      <properties>
        <property name="unit" displayName="Unit" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="slot" displayName="Slot" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="tag" displayName="Tag field" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="field" inputPortName="0"/>
        </property>
        <property name="stamp" displayName="Stamp" category="advanced" modifiable="true" nullable="true">
          <singleType name="multiline"/>
        </property>
        <property name="stampClassesOf" displayName="Stamp the classes of" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="oldGenerationEntry" displayName="Entry for the old generation" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="newGenerationEntry" displayName="Entry for the new generation" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
      </properties>
    </ETLComponent>
  </extension>

  <extension point-id="component">
    <ETLComponent type="TREFOIL_PROBE" name="Probe Cache" category="transformers" className="org.trefoil.engine.TaskComponent">
      <shortDescription>Passes one row for each key that is not cached.</shortDescription>
      <description>Stands before a costly row-wise step, with a Fill From Cache of the same unit and slot behind it.</description>
      <inputPorts>
        <singlePort name="0" label="rows" required="true"/>
      </inputPorts>
      <outputPorts>
        <multiplePort label="misses, then bypass" required="true"/>
      </outputPorts>
      <properties>
        <property name="unit" displayName="Unit" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="slot" displayName="Slot" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="key" displayName="Key" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="key" inputPortName="0"/>
        </property>
        <property name="number" displayName="Miss number field" category="basic" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="lanes" displayName="Copies of the step" category="basic" modifiable="true" nullable="true" defaultHint="1">
          <singleType name="int"/>
        </property>
        <property name="stamp" displayName="Stamp" category="advanced" modifiable="true" nullable="true">
          <singleType name="multiline"/>
        </property>
        <property name="stampClassesOf" displayName="Stamp the classes of" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="oldGenerationEntry" displayName="Entry for the old generation" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="newGenerationEntry" displayName="Entry for the new generation" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
      </properties>
    </ETLComponent>
  </extension>

  <extension point-id="component">
    <ETLComponent type="TREFOIL_FILL" name="Fill From Cache" category="transformers" className="org.trefoil.engine.TaskComponent">
      <shortDescription>Gives what the costly step would have given.</shortDescription>
      <description>Answers every row that the probe saw, in order, from the results of the step and from the cache.</description>
      <inputPorts>
        <multiplePort label="results, then bypass" required="true"/>
      </inputPorts>
      <outputPorts>
        <multiplePort label="rows" required="true"/>
      </outputPorts>
      <properties>
        <property name="unit" displayName="Unit" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="slot" displayName="Slot" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="copies" displayName="Copied fields" category="basic" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="number" displayName="Miss number field" category="basic" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="lanes" displayName="Copies of the step" category="basic" modifiable="true" nullable="true" defaultHint="1">
          <singleType name="int"/>
        </property>
        <property name="stamp" displayName="Stamp" category="advanced" modifiable="true" nullable="true">
          <singleType name="multiline"/>
        </property>
        <property name="stampClassesOf" displayName="Stamp the classes of" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="oldGenerationEntry" displayName="Entry for the old generation" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="newGenerationEntry" displayName="Entry for the new generation" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="statusField" displayName="Field with the HTTP status" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
      </properties>
    </ETLComponent>
  </extension>

  <extension point-id="component">
    <ETLComponent type="TREFOIL_SCAN" name="Scan Files" category="transformers" className="org.trefoil.engine.TaskComponent">
      <shortDescription>Finds changed records in the bytes of flat files.</shortDescription>
      <description>Gives a reader the URL of a file that has only the records which a change reaches.</description>
      <inputPorts>
        <multiplePort label="ends of indexes" required="false"/>
      </inputPorts>
      <outputPorts>
        <singlePort name="0" label="URL" required="true"/>
      </outputPorts>
      <properties>
        <property name="unit" displayName="Unit" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="slot" displayName="Slot" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="file" displayName="File URL" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
      </properties>
    </ETLComponent>
  </extension>

  <extension point-id="component">
    <ETLComponent type="TREFOIL_TRACK" name="Track Rows" category="transformers" className="org.trefoil.engine.TaskComponent">
      <shortDescription>Gives the stale rows of a source their places.</shortDescription>
      <description>Knows each row from the last run, and passes on those that a change reaches.</description>
      <inputPorts>
        <multiplePort label="rows, then error rows or ends of indexes" required="true"/>
      </inputPorts>
      <outputPorts>
        <singlePort name="0" label="stale rows" required="true"/>
        <singlePort name="1" label="error rows, or else bypass" required="false"/>
        <singlePort name="2" label="bypass" required="false"/>
      </outputPorts>
      <properties>
        <property name="unit" displayName="Unit" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="slot" displayName="Slot" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="origin" displayName="Share of the slices" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="indexes" displayName="Awaited indexes" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="errorPort" displayName="Port 1 has error rows" category="advanced" modifiable="true" nullable="true">
          <singleType name="bool"/>
        </property>
      </properties>
    </ETLComponent>
  </extension>

  <extension point-id="component">
    <ETLComponent type="TREFOIL_ORDER" name="Order Rows" category="transformers" className="org.trefoil.engine.TaskComponent">
      <shortDescription>Notes where each row stands.</shortDescription>
      <description>Gives the rows of each input in turn, with positions that follow that order and the sorts before it.</description>
      <inputPorts>
        <multiplePort label="stale rows" required="true"/>
      </inputPorts>
      <outputPorts>
        <singlePort name="0" label="stale rows" required="true"/>
      </outputPorts>
      <properties>
        <property name="unit" displayName="Unit" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="slot" displayName="Slot" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="origins" displayName="Origins" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="sortKey" displayName="Sort key" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
      </properties>
    </ETLComponent>
  </extension>

  <extension point-id="component">
    <ETLComponent type="TREFOIL_INDEX" name="Index Slave" category="transformers" className="org.trefoil.engine.TaskComponent">
      <shortDescription>Keeps the slave rows of a join by key.</shortDescription>
      <description>Finds the rows of the driver that a changed slave row reaches.</description>
      <inputPorts>
        <singlePort name="0" label="stale rows" required="true"/>
      </inputPorts>
      <outputPorts>
        <multiplePort label="end" required="true"/>
      </outputPorts>
      <properties>
        <property name="unit" displayName="Unit" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="slot" displayName="Slot" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="origins" displayName="Origins" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="sortKey" displayName="Sort key" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="key" displayName="Key" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="checkedOrder" displayName="Order to check" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
      </properties>
    </ETLComponent>
  </extension>

  <extension point-id="component">
    <ETLComponent type="TREFOIL_MEET" name="Meet Slaves" category="transformers" className="org.trefoil.engine.TaskComponent">
      <shortDescription>Looks up the slave rows that drivers need.</shortDescription>
      <description>Passes the driver on, and gives the rows of each slave that it can meet.</description>
      <inputPorts>
        <singlePort name="0" label="stale rows" required="true"/>
      </inputPorts>
      <outputPorts>
        <multiplePort label="driver, slaves" required="true"/>
      </outputPorts>
      <properties>
        <property name="unit" displayName="Unit" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="slot" displayName="Slot" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="origins" displayName="Origins" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="sortKey" displayName="Sort key" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="key" displayName="Key" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="indexes" displayName="Indexes" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
      </properties>
    </ETLComponent>
  </extension>

  <extension point-id="component">
    <ETLComponent type="TREFOIL_REGROUP" name="Changed Groups" category="transformers" className="org.trefoil.engine.TaskComponent">
      <shortDescription>Gives all rows of the groups that have changed.</shortDescription>
      <description>Keeps each input by key, for a step that works on groups.</description>
      <inputPorts>
        <multiplePort label="stale rows, ends of indexes" required="true"/>
      </inputPorts>
      <outputPorts>
        <multiplePort label="groups" required="true"/>
      </outputPorts>
      <properties>
        <property name="unit" displayName="Unit" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="slot" displayName="Slot" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="origins" displayName="Origins" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="sortKey" displayName="Sort key" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="origin" displayName="Share of the slices" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="indexes" displayName="Awaited indexes" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="key" displayName="Key" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="inKeyOrder" displayName="In the order of the key" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="checkedOrder" displayName="Order to check" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
      </properties>
    </ETLComponent>
  </extension>

  <extension point-id="component">
    <ETLComponent type="TREFOIL_TOTAL" name="Update Totals" category="transformers" className="org.trefoil.engine.TaskComponent">
      <shortDescription>Updates aggregates from the change.</shortDescription>
      <description>Gives one row for each group that has changed, with the result of each function.</description>
      <inputPorts>
        <multiplePort label="stale rows, ends of indexes" required="true"/>
      </inputPorts>
      <outputPorts>
        <singlePort name="0" label="totals" required="true"/>
      </outputPorts>
      <properties>
        <property name="unit" displayName="Unit" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="slot" displayName="Slot" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="origins" displayName="Origins" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="sortKey" displayName="Sort key" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="origin" displayName="Share of the slices" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="indexes" displayName="Awaited indexes" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="key" displayName="Key" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="inKeyOrder" displayName="In the order of the key" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="totals" displayName="Functions" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="nullsMatch" displayName="Nulls match" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="checkedOrder" displayName="Order to check" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
      </properties>
    </ETLComponent>
  </extension>

  <extension point-id="component">
    <ETLComponent type="TREFOIL_PATCH" name="Patch File" category="transformers" className="org.trefoil.engine.TaskComponent">
      <shortDescription>Writes a flat file from stored and changed rows.</shortDescription>
      <description>Keeps the bytes of each row, and replaces the file in one step.</description>
      <inputPorts>
        <multiplePort label="stale rows, constants, bypass" required="true"/>
      </inputPorts>
      <outputPorts>
        <singlePort name="0" label="record of the file" required="true"/>
      </outputPorts>
      <properties>
        <property name="unit" displayName="Unit" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="slot" displayName="Slot" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="origins" displayName="Origins" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="sortKey" displayName="Sort key" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="file" displayName="File URL" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="constants" displayName="Constant fields" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
      </properties>
    </ETLComponent>
  </extension>

  <extension point-id="component">
    <ETLComponent type="TREFOIL_REPLAY" name="Replay Rows" category="transformers" className="org.trefoil.engine.TaskComponent">
      <shortDescription>Gives all rows from stored and changed ones.</shortDescription>
      <description>Keeps a result, and gives all of it in order.</description>
      <inputPorts>
        <multiplePort label="stale rows, constants, bypass" required="true"/>
      </inputPorts>
      <outputPorts>
        <singlePort name="0" label="all rows" required="true"/>
      </outputPorts>
      <properties>
        <property name="unit" displayName="Unit" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="slot" displayName="Slot" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="origins" displayName="Origins" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="sortKey" displayName="Sort key" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="constants" displayName="Constant fields" category="advanced" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
      </properties>
    </ETLComponent>
  </extension>

  <extension point-id="component">
    <ETLComponent type="TREFOIL_JOIN" name="Copy Join" category="joiners" className="org.trefoil.engine.TaskComponent">
      <shortDescription>A hash join that only copies fields.</shortDescription>
      <description>It works on the bytes of the rows, and keeps the slaves in mapped files. With a tag, it joins changes.</description>
      <inputPorts>
        <singlePort name="0" label="driver" required="true"/>
        <multiplePort label="slave" required="true"/>
      </inputPorts>
      <outputPorts>
        <singlePort name="0" label="joined" required="true"/>
        <singlePort name="1" label="unmatched" required="false"/>
        <multiplePort label="bypass" required="false"/>
      </outputPorts>
      <properties>
        <property name="key" displayName="Join key" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="copies" displayName="Copied fields" category="basic" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="leftOuterJoin" displayName="Left outer join" category="basic" modifiable="true" nullable="true">
          <singleType name="bool"/>
        </property>
        <property name="slaveDuplicates" displayName="Allow slave duplicates" category="basic" modifiable="true" nullable="true">
          <singleType name="bool"/>
        </property>
        <property name="tag" displayName="Tag field" category="basic" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
      </properties>
    </ETLComponent>
  </extension>

  <extension point-id="component">
    <ETLComponent type="TREFOIL_PRINT" name="Print" category="transformers" className="org.trefoil.engine.TaskComponent">
      <shortDescription>Formats rows for a flat file.</shortDescription>
      <description>The output has blocks of the bytes that a flat file writer with these attributes would write.</description>
      <inputPorts>
        <singlePort name="0" label="rows" required="true"/>
      </inputPorts>
      <outputPorts>
        <singlePort name="0" label="blocks" required="true"/>
      </outputPorts>
      <properties>
        <property name="charset" displayName="Charset" category="basic" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
        <property name="outputFieldNames" displayName="Write field names" category="basic" modifiable="true" nullable="true">
          <singleType name="bool"/>
        </property>
        <property name="quotedStrings" displayName="Quoted strings" category="basic" modifiable="true" nullable="true">
          <singleType name="bool"/>
        </property>
        <property name="quoteCharacter" displayName="Quote character" category="basic" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
      </properties>
    </ETLComponent>
  </extension>

  <extension point-id="component">
    <ETLComponent type="TREFOIL_KEYS" name="Keys" category="transformers" className="org.trefoil.engine.TaskComponent">
      <shortDescription>Gives each distinct key of its inputs once.</shortDescription>
      <description>The key names some fields of each input, which fill the output record by position.</description>
      <inputPorts>
        <multiplePort label="rows" required="true"/>
      </inputPorts>
      <outputPorts>
        <singlePort name="0" label="keys" required="true"/>
      </outputPorts>
      <properties>
        <property name="key" displayName="Key of each input" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
      </properties>
    </ETLComponent>
  </extension>

  <extension point-id="component">
    <ETLComponent type="TREFOIL_MARK" name="Mark" category="transformers" className="org.trefoil.engine.TaskComponent">
      <shortDescription>Tells preserved rows from inserted ones.</shortDescription>
      <description>Gives the changes, and then the rows of input 0 without the inserted ones, tagged as preserved.</description>
      <inputPorts>
        <singlePort name="0" label="rows" required="true"/>
        <singlePort name="1" label="changes" required="false"/>
      </inputPorts>
      <outputPorts>
        <singlePort name="0" label="tagged" required="true"/>
      </outputPorts>
      <properties>
        <property name="tag" displayName="Tag field" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
      </properties>
    </ETLComponent>
  </extension>

  <extension point-id="component">
    <ETLComponent type="TREFOIL_NET" name="Net Changes" category="transformers" className="org.trefoil.engine.TaskComponent">
      <shortDescription>Lets equal inserted and deleted rows cancel.</shortDescription>
      <description>Each side has one port with tagged rows, or one for the inserted rows and one for the deleted.</description>
      <inputPorts>
        <singlePort name="0" label="changes or inserts" required="true"/>
        <singlePort name="1" label="deletes" required="false"/>
      </inputPorts>
      <outputPorts>
        <singlePort name="0" label="changes or inserts" required="true"/>
        <singlePort name="1" label="deletes" required="false"/>
      </outputPorts>
      <properties>
        <property name="tag" displayName="Tag field" category="basic" modifiable="true" nullable="true">
          <singleType name="string"/>
        </property>
      </properties>
    </ETLComponent>
  </extension>

  <extension point-id="component">
    <ETLComponent type="TREFOIL_CHECK" name="Check Pins" category="others" className="org.trefoil.engine.TaskComponent">
      <shortDescription>Stops a graph whose linked files or parameters have changed since it was derived.</shortDescription>
      <description>Put it in a phase before all writers.</description>
      <inputPorts/>
      <outputPorts/>
      <properties/>
    </ETLComponent>
  </extension>

  <extension point-id="component">
    <ETLComponent type="TREFOIL_FORK" name="Fork" category="transformers" className="org.trefoil.engine.TaskComponent">
      <shortDescription>Sends every row to every output.</shortDescription>
      <description>Each output takes the fields that its record names.</description>
      <inputPorts>
        <singlePort name="0" label="rows" required="true"/>
      </inputPorts>
      <outputPorts>
        <multiplePort label="rows" required="true"/>
      </outputPorts>
      <properties/>
    </ETLComponent>
  </extension>

  <extension point-id="component">
    <ETLComponent type="TREFOIL_SIEVE" name="Sieve" category="others" className="org.trefoil.engine.TaskComponent">
      <shortDescription>Drops the lines of a delimited file that meet no key, without parsing them.</shortDescription>
      <description>The inputs have sets of keys. The output has one row, the URL of a file with at least the lines that meet a set, for a reader of the same phase.</description>
      <inputPorts>
        <multiplePort label="keys" required="true"/>
      </inputPorts>
      <outputPorts>
        <singlePort name="0" label="URL" required="true"/>
      </outputPorts>
      <properties>
        <property name="file" displayName="File URL" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="key" displayName="Key columns" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="columns" displayName="Number of columns" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="int"/>
        </property>
        <property name="delimiterCode" displayName="ASCII code of the delimiter" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="int"/>
        </property>
        <property name="headerLines" displayName="Header lines" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="int"/>
        </property>
        <property name="crlf" displayName="Lines end in CRLF" category="basic" modifiable="true" nullable="true">
          <singleType name="bool"/>
        </property>
      </properties>
    </ETLComponent>
  </extension>

  <extension point-id="component">
    <ETLComponent type="TREFOIL_SEMIJOIN" name="Semijoin" category="joiners" className="org.trefoil.engine.TaskComponent">
      <shortDescription>Passes the rows whose key is in one of several sets.</shortDescription>
      <description>Input 0 has the rows and the other inputs the sets. Each row leaves once and in order: by output 0 if it meets a set, else by output 1.</description>
      <inputPorts>
        <singlePort name="0" label="rows" required="true"/>
        <multiplePort label="keys" required="true"/>
      </inputPorts>
      <outputPorts>
        <singlePort name="0" label="semijoin" required="false"/>
        <singlePort name="1" label="antijoin" required="false"/>
      </outputPorts>
      <properties>
        <property name="key" displayName="Join key" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
        <property name="tag" displayName="Also pass changes, by this tag" category="basic" modifiable="true" nullable="true">
          <singleType name="field" inputPortName="0"/>
        </property>
        <property name="nullsMatch" displayName="Nulls match" category="basic" modifiable="true" nullable="true" defaultHint="false">
          <singleType name="bool"/>
        </property>
      </properties>
    </ETLComponent>
  </extension>

  <extension point-id="component">
    <ETLComponent type="TREFOIL_LINEAGE" name="Lineage" category="transformers" className="org.trefoil.engine.TaskComponent">
      <shortDescription>Pools streams and notes where each row came from.</shortDescription>
      <description>Appends the number of its input port to each row. An input without rows holds up no other.</description>
      <inputPorts>
        <multiplePort label="rows" required="true"/>
      </inputPorts>
      <outputPorts>
        <singlePort name="0" label="pooled" required="true"/>
      </outputPorts>
      <properties>
        <property name="field" displayName="Lineage field" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="string"/>
        </property>
      </properties>
    </ETLComponent>
  </extension>

  <extension point-id="component">
    <ETLComponent type="TREFOIL_MERGE" name="Split By Lineage" category="transformers" className="org.trefoil.engine.TaskComponent">
      <shortDescription>Splits a pooled stream again.</shortDescription>
      <description>Sends each row to the output that its lineage field names. Rows for a consumer that does not read go to disk, so it holds up no other.</description>
      <inputPorts>
        <singlePort name="0" label="pooled" required="true"/>
      </inputPorts>
      <outputPorts>
        <multiplePort label="rows" required="true"/>
      </outputPorts>
      <properties>
        <property name="field" displayName="Lineage field" category="basic" modifiable="true" nullable="true" required="true">
          <singleType name="field" inputPortName="0"/>
        </property>
      </properties>
    </ETLComponent>
  </extension>

  <extension point-id="component">
    <ETLComponent type="TREFOIL_REWRITE" name="Rewrite Graphs" category="others" className="org.trefoil.engine.RewriteComponent">
      <shortDescription>Derives an incremental graph, or merges graphs.</shortDescription>
      <description>Writes the new graph and does not run it. Works once, or once for each input record, whose string fields beat the attributes of the same names.</description>
      <inputPorts>
        <singlePort name="0" label="requests" required="false"/>
      </inputPorts>
      <outputPorts>
        <singlePort name="0" label="findings" required="false"/>
      </outputPorts>
      <properties>
        <property name="action" displayName="Action" category="basic" modifiable="true" nullable="true">
          <enumType>
            <item value="incremental" displayValue="incremental"/>
            <item value="merge" displayValue="merge"/>
          </enumType>
        </property>
        <property name="graphURL" displayName="Graphs" category="basic" modifiable="true" nullable="true">
          <singleType name="file" selectionMode="file_or_directory"/>
        </property>
        <property name="outputURL" displayName="Graph to write" category="basic" modifiable="true" nullable="true">
          <singleType name="file" selectionMode="file_only" mandatory_existing_file="false"/>
        </property>
        <property name="strategy" displayName="Strategy" category="basic" modifiable="true" nullable="true" defaultHint="auto">
          <enumType>
            <item value="auto" displayValue="auto"/>
            <item value="magic" displayValue="magic"/>
            <item value="cached" displayValue="cached"/>
            <item value="classic" displayValue="classic"/>
            <item value="safe" displayValue="safe"/>
            <item value="pushup" displayValue="pushup"/>
          </enumType>
        </property>
        <property name="components" displayName="Components" category="basic" modifiable="true" nullable="true" defaultHint="stock">
          <enumType>
            <item value="stock" displayValue="stock"/>
            <item value="plugin" displayValue="plugin"/>
          </enumType>
        </property>
        <property name="strict" displayName="Fail rather than fall back" category="advanced" modifiable="true" nullable="true" defaultHint="false">
          <singleType name="bool"/>
        </property>
        <property name="reportURL" displayName="Report to write" category="advanced" modifiable="true" nullable="true">
          <singleType name="file" selectionMode="file_only" mandatory_existing_file="false"/>
        </property>
        <property name="settingsURL" displayName="Settings file" category="advanced" modifiable="true" nullable="true" defaultHint="trefoil.xml">
          <singleType name="file" selectionMode="file_only"/>
        </property>
        <property name="projectURL" displayName="Project folder" category="advanced" modifiable="true" nullable="true">
          <singleType name="file" selectionMode="directory_only"/>
        </property>
        <property name="parameters" displayName="Parameters of the graphs" category="advanced" modifiable="true" nullable="true">
          <singleType name="properties"/>
        </property>
      </properties>
    </ETLComponent>
  </extension>
</plugin>
